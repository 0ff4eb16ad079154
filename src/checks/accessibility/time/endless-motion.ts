import type { Watched } from '../../../core/probes/time.js';
import { textOf } from '../../../facts/names.js';
import { ancestorsOf, isInside, type Page, type PageNode } from '../../../facts/page.js';
import { roleOf } from '../../../facts/roles.js';
import { wordRunsOf } from '../../../facts/text.js';
import { defineCheck, fail, undecided } from '../../check.js';
import {
  animatedMotionsOf,
  canBeStopped,
  catchesTheEye,
  type Motion,
  outermost,
  playingMotionsOf,
  showsProgress,
  subjectsOf,
} from './motions.js';

const CLOCK = /\b\d{1,2} ?: ?\d\d\b/;
const CLOCK_LEVELS = 3;
const LONGEST_CLOCK = 40;

function scriptedMotionsOf(page: Page, { restless }: Watched): Motion[] {
  const { carousels } = subjectsOf(page);
  return restless.flatMap(({ node: index, what }) => {
    const node = page.nodes[index];
    if (!node || !catchesTheEye(node) || showsProgress(node)) return [];
    const does = carousels.includes(index)
      ? 'turns by itself'
      : what === 'text'
        ? 'changes its text'
        : 'moves';
    return [{ node, does }];
  });
}

/** WCAG is about motion that distracts from something else. */
const standsAlone = (moving: PageNode): boolean =>
  wordRunsOf(moving.page).every(({ node }) => isInside(node, moving));

/** Each digit may have an element of its own. */
const isClock = (node: PageNode): boolean =>
  [node, ...ancestorsOf(node).slice(0, CLOCK_LEVELS)].some(
    (at) => roleOf(at) === 'timer' || (textOf(at).length <= LONGEST_CLOCK && CLOCK.test(textOf(at))),
  );

export const endlessMotion = defineCheck({
  id: 'endless-motion',
  title: 'Something keeps moving or changing, and cannot be paused',
  category: 'accessibility',
  severity: 'medium',
  wcag: ['2.2.2'],
  why: 'It pulls attention from the rest of the page, and slow readers lose text before they have read it.',
  fix: 'Add a button that pauses or hides it, or let it end within five seconds.',
  needs: ['page'],
  probes: true,

  *run({ page, ask }) {
    const watched = ask('watch', subjectsOf(page));
    if (watched?.isCutShort)
      yield undecided('page', 'The page was still changing when the time to watch it ran out.');
    const motions = [
      ...(watched ? scriptedMotionsOf(page, watched) : []),
      // The system's setting for reduced motion is a way to stop it.
      ...animatedMotionsOf(page, ask).filter(({ animation }) => animation?.survivesReduction !== false),
      ...playingMotionsOf(page, ask),
    ];
    for (const { node, does, animation } of outermost(motions)) {
      if (standsAlone(node) || canBeStopped(node)) continue;
      if (isClock(node)) {
        yield undecided(node, 'A clock or a countdown cannot be paused, which may be essential to it.');
        continue;
      }
      yield fail(node, {
        summary: `It ${does}, goes on for more than five seconds, and no control offers to pause it.`,
        suspects: animation?.survivesReduction ? [{ node, properties: ['animation-name'] }] : undefined,
      });
    }
  },
});
