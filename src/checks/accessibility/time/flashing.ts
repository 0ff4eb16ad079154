import { blend, fade, luminanceOf, parseColour, TRANSPARENT } from '../../../core/colour.js';
import { areaOf } from '../../../core/geometry.js';
import type { AnimatedPicture, LongAnimation } from '../../../core/probes/time.js';
import { backdropOf } from '../../../facts/colours.js';
import type { PageNode } from '../../../facts/page.js';
import { reachablePart } from '../../../facts/visibility.js';
import { defineCheck, fail } from '../../check.js';
import { picturesOf } from './motions.js';

/** WCAG's general flash threshold. The area is a quarter of 341 by 256 px, which is 10 degrees of the field of view. */
const FLASH = { change: 0.1, darkerBelow: 0.8, mostPerSecond: 3, areaPx: 21_824 };
const SECOND_MS = 1000;

type Frames = AnimatedPicture['frames'];

/** The most flashes in any one second. A flash is a pair of opposing changes of luminance. */
export function flashRateOf(frames: Frames, rounds: number | null): number {
  const roundMs = frames.reduce((sum, { ms }) => sum + ms, 0);
  const needed = roundMs > 0 ? Math.ceil(SECOND_MS / roundMs) + 1 : 0;
  const turns: number[] = [];
  let [time, direction, extreme] = [0, 0, frames[0]?.luminance ?? 0];
  for (let round = 0; round < Math.min(needed, rounds ?? needed); round++) {
    for (const { ms, luminance } of frames) {
      const change = luminance - extreme;
      if (change * direction > 0) extreme = luminance;
      else if (Math.abs(change) >= FLASH.change && Math.min(luminance, extreme) < FLASH.darkerBelow) {
        [direction, extreme] = [Math.sign(change), luminance];
        turns.push(Math.round(time));
      }
      time += ms;
    }
  }
  const inSecondFrom = (start: number) => turns.filter((at) => at >= start && at < start + SECOND_MS).length;
  return Math.floor(Math.max(0, ...turns.map(inSecondFrom)) / 2);
}

/** Style sheets switch animations off by making them shorter than a screen can show. */
const SHORTEST_ROUND_MS = 16;

function framesOf(node: PageNode, { looks = [], durationMs }: LongAnimation): Frames {
  if (durationMs < SHORTEST_ROUND_MS) return [];
  return looks.map(({ background, opacity }) => ({
    ms: (2 * durationMs) / looks.length,
    luminance: luminanceOf(blend(fade(parseColour(background) ?? TRANSPARENT, opacity), backdropOf(node))),
  }));
}

export const flashing = defineCheck({
  id: 'flashing',
  title: 'A large area flashes more than three times a second',
  category: 'accessibility',
  severity: 'critical',
  wcag: ['2.3.1'],
  why: 'Flashing can cause seizures, faster than anyone can switch it off.',
  fix: 'Slow it to three flashes a second or fewer, or make it smaller or fainter.',
  needs: ['page'],
  probes: true,
  supersedes: ['endless-motion'],

  *run({ page, ask }) {
    const animated = (ask('animations', {}) ?? []).flatMap((animation) => {
      const owner = page.nodes[animation.node];
      const node = animation.pseudo ? owner?.children.find(({ tag }) => tag === animation.pseudo) : owner;
      return node ? [{ node, share: 1, rate: flashRateOf(framesOf(node, animation), null) }] : [];
    });
    const pictures = picturesOf(page).flatMap((node) => {
      const picture = ask('frames', { node: node.index });
      return picture
        ? [{ node, share: picture.movingShare, rate: flashRateOf(picture.frames, picture.rounds) }]
        : [];
    });
    for (const { node, share, rate } of [...animated, ...pictures]) {
      const areaPx = Math.round(areaOf(reachablePart(node)) * share);
      if (rate <= FLASH.mostPerSecond || areaPx <= FLASH.areaPx) continue;
      yield fail(node, {
        summary: `It flashes ${rate} times in a second, over ${areaPx} square pixels.`,
        measured: { flashesPerSecond: rate, areaPx },
        magnitude: areaPx,
      });
    }
  },
});
