import type { Check } from '../check.js';
import { clippedText } from './clipped-text.js';
import { collidingLines } from './colliding-lines.js';
import { failedFont } from './failed-font.js';
import { garbledText } from './garbled-text.js';
import { missingGlyph } from './missing-glyph.js';
import { sizeJump } from './size-jump.js';
import { strayTypeface } from './stray-typeface.js';
import { truncatedLabel } from './truncated-label.js';
import { unreadableSpacing } from './unreadable-spacing.js';

export const TYPOGRAPHY_CHECKS: Check[] = [
  clippedText,
  truncatedLabel,
  collidingLines,
  unreadableSpacing,
  sizeJump,
  strayTypeface,
  failedFont,
  missingGlyph,
  garbledText,
];
