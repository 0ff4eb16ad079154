import type { ImageLimits, Tier } from '../core/judge.js';

export const CLAUDE_LADDER: Record<Tier, string> = {
  default: 'claude-sonnet-4-6',
  escalated: 'claude-opus-4-7',
};

export const PATCH_PX = 28;

/** Also what we assume of a model that we do not know. */
export const STANDARD_LIMITS: ImageLimits = { longEdgePx: 1568, tokens: 1568 };
const HIGH_RES_LIMITS: ImageLimits = { longEdgePx: 2576, tokens: 4784 };

/** Claude sees high resolution from 4.7 on. Gateways wrap the id, and a date may follow the version. */
export function limitsOf(model: string): ImageLimits {
  const [, major, minor = '0'] = model.match(/claude-[a-z]+-(\d\d?)(?:[-.](\d\d?))?(?!\d)/) ?? [];
  const isHighRes = Number(major) > 4 || (Number(major) === 4 && Number(minor) >= 7);
  return isHighRes ? HIGH_RES_LIMITS : STANDARD_LIMITS;
}
