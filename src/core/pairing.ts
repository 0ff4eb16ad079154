// Which step of one run stands for which of another, whatever the host, the port and the order.

import { type Conditions, conditionsSchema, type Place } from './baseline.js';
import { groupBy } from './collections.js';
import type { Occurrence } from './finding.js';
import { formatSize } from './geometry.js';
import type { Run, Step } from './run.js';
import { routeOf } from './url.js';
import type { Walk } from './walk.js';
import { belongsTo } from './walk-folder.js';

/** A folder of files and a server spell the same page as `/docs/index.html`, `/docs/` and `/docs`. */
export const plainRoute = (route: string): string =>
  route.replace(/^[^?#]*/, (path) => path.replace(/\/(index\.html?)?$/, '') || '/');

/** Places in one walk share this, and a page has it alone. It is known before anything is opened. */
export const outingOf = ({ route, viewport, journey }: Place): string =>
  JSON.stringify([journey ? [journey.id, journey.persona] : plainRoute(route), formatSize(viewport)]);

export const keyOf = (place: Place): string =>
  JSON.stringify([outingOf(place), place.journey?.step, place.repeat]);

export const journeyOf = ({ journey, persona }: Walk, step: string): Place['journey'] => ({
  id: journey.id,
  persona: persona?.key,
  step,
});

function deedOf({ action, play }: Step): string {
  if (!play) return 'start';
  const target = action.target ?? play.screen;
  const deed = target === undefined ? play.text : `${action.kind} ${target}`;
  return deed.replace(/https?:\/\/[^\s"]+/g, (url) => (URL.canParse(url) ? routeOf(url) : url));
}

/** By step name. Variants have no place: each run finds its own. */
export function placesOf({ walks = [], steps }: Pick<Run, 'walks' | 'steps'>): Map<string, Place> {
  const placed = steps
    .filter(({ variant }) => !variant)
    .map((step) => {
      const walk = walks.find(({ id }) => belongsTo(step, id));
      const place = {
        route: step.route,
        viewport: step.viewport,
        journey: walk && journeyOf(walk, deedOf(step)),
      };
      return { name: step.name, place };
    });
  return new Map(
    [...groupBy(placed, ({ place }) => keyOf(place)).values()].flatMap((alike) =>
      alike.map(({ name, place }, index) => [name, { ...place, repeat: index ? index + 1 : undefined }]),
    ),
  );
}

export function describePlace({ route, viewport, journey, repeat }: Place): string {
  const what = journey
    ? `${journey.id}${journey.persona ? ` as ${journey.persona}` : ''}: ${journey.step}`
    : route;
  return `${what}${repeat ? ` (${repeat})` : ''} at ${formatSize(viewport)}`;
}

export const conditionsOf = ({ tool, settings }: Pick<Run, 'tool' | 'settings'>): Conditions =>
  conditionsSchema.parse({ ...settings, ...tool });

/** Gaps that leave a part of the page, or of what it did, out of the evidence. */
export const blindSpotsOf = ({ notSeen }: Step): number =>
  notSeen.filter(({ kind }) => kind === 'limit' || kind === 'frame').length;

/** Returns the function that finds the step, perhaps a variant, in which something occurred. */
export function stepFinder({ steps }: Pick<Run, 'steps'>): (occurrence: Occurrence) => Step | undefined {
  const candidates = groupBy(
    steps.toSorted((a, b) => b.name.length - a.name.length),
    ({ play, url, viewport, index }) => `${play?.walk ?? url} ${formatSize(viewport)} ${index}`,
  );
  // A page shares all of that with its variants. Pictures are named after their step.
  return ({ walk, url, viewport, step, screenshot }) => {
    const alike = candidates.get(`${walk ?? url} ${viewport} ${step}`);
    return alike?.find(({ name }) => screenshot?.includes(`/${name}`)) ?? alike?.at(-1);
  };
}

/** The step whose results speak for `step` under these conditions, if the run tried them to the end. */
export function triedUnder(
  { steps }: Pick<Run, 'steps'>,
  step: Step,
  kind: NonNullable<Step['variant']>['kind'],
): Step | undefined {
  if (kind.startsWith('fault'))
    return steps.find(({ variant }) => variant?.of === step.name && variant.kind === kind);
  // These leave a step of their own only when something breaks.
  const stage = kind === 'sweep' ? 'sweep' : 'stress';
  return stage in step.timings && !step.notSeen.some((gap) => gap.kind === stage) ? step : undefined;
}
