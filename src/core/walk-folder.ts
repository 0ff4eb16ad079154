import type { History } from './evidence.js';
import type { Run, Step } from './run.js';
import type { Walk } from './walk.js';

/** Where a walk's files for other tools go, from the run's folder: the first walk's lie at the top. */
export const walkFolder = (run: Run, walk: Walk): string =>
  run.walks?.[0]?.id === walk.id ? '' : `walks/${walk.id}`;

const OPENING = '.start';

/** The name of the step that holds the page on which a walk starts. */
export const openingOf = (walkId: string): string => walkId + OPENING;
export const isOpening = ({ name }: Step): boolean => name.endsWith(OPENING);

export const belongsTo = ({ name, play }: Step, walkId: string): boolean =>
  play?.walk === walkId || name === openingOf(walkId);

/** The walk's own steps in order, without its replays under faults. */
export const stepsOfWalk = (run: Pick<Run, 'steps'>, walk: Walk): Step[] =>
  run.steps.filter(({ play, variant }) => play?.walk === walk.id && !variant);

/** What a check may know of the journey up to `step`. */
export function historyOf(run: Pick<Run, 'walks' | 'steps'>, step: Step): History | undefined {
  const walk = run.walks?.find(({ id }) => id === step.play?.walk);
  return walk && { walk, earlier: stepsOfWalk(run, walk).filter(({ index }) => index < step.index) };
}
