// Where a problem has been seen. A place is forgotten only by a run that would have shown the problem there.
import { groupBy, uniqueBy } from '../../core/collections.js';
import { compareText } from '../../core/text.js';
import { covers, sketchOf } from './sketch.js';
import type { Look, Reach } from './state.js';
import { PLACE_DIGITS, type Problem, type Sighting, type Survey } from './survey.js';

/** With these the state takes at most half of the 65,536 bytes of a body. */
const MAX_LISTED = 1500;
const MAX_CROWDS = 4;

export const NO_REACH: Reach = { seen: [] };

const lookKey = ({ check, under, blindSpots, hidden, ledTo, beyondAa }: Look): string =>
  JSON.stringify([check, under, blindSpots, hidden, ledTo, beyondAa]);

/** A newer sighting stands for an older one with the same key. */
const spotKey = ({ place, look }: Sighting): string => `${place} ${look.under}`;

const sightingsIn = ({ seen }: Reach): Sighting[] =>
  seen.flatMap(({ look, places }) =>
    (places.match(new RegExp(`.{1,${PLACE_DIGITS}}`, 'g')) ?? []).map((place) => ({ place, look })),
  );

const groupsOf = (sightings: readonly Sighting[]) =>
  [...groupBy(sightings, ({ look }) => lookKey(look))]
    .sort(([a], [b]) => compareText(a, b))
    .map(([, group]) => ({ look: group[0].look, places: group.map(({ place }) => place).sort() }));

const listed = (sightings: readonly Sighting[]): Reach['seen'] =>
  groupsOf(sightings).map(({ look, places }) => ({ look, places: places.join('') }));

/** The places about which this run has an answer, one way or the other. */
const scopeOf = (survey: Survey, checkId: string, look: Look, found: readonly Sighting[]): string[] => [
  ...survey.places.filter((place) => survey.wouldShow(checkId, { place, look })),
  ...found.filter((sighting) => sighting.look.under === look.under).map(({ place }) => place),
];

/** The part of `reach` about which this run, which made the sightings `found`, has nothing to say. */
export function unconfirmed(
  reach: Reach,
  checkId: string,
  survey: Survey,
  found: readonly Sighting[] = [],
): Reach {
  const again = new Set(found.map(spotKey));
  const isSettled = (sighting: Sighting) =>
    again.has(spotKey(sighting)) || survey.wouldShow(checkId, sighting);
  return {
    seen: listed(sightingsIn(reach).filter((sighting) => !isSettled(sighting))),
    crowds: reach.crowds?.filter(
      ({ look, sketch }) => !covers(scopeOf(survey, checkId, look, found), sketch),
    ),
    untracked: reach.untracked,
  };
}

export const isEmpty = ({ seen, crowds = [], untracked }: Reach): boolean =>
  seen.length === 0 && crowds.length === 0 && !untracked;

/** Whether `whole` remembers all that `part` does. */
export function isPartOf(part: Reach, whole: Reach): boolean {
  const spots = new Set(sightingsIn(whole).map(spotKey));
  const sketches = new Set(whole.crowds?.map(({ sketch }) => sketch));
  return (
    sightingsIn(part).every((sighting) => spots.has(spotKey(sighting))) &&
    (part.crowds ?? []).every(({ sketch }) => sketches.has(sketch)) &&
    (!part.untracked || whole.untracked === true)
  );
}

/** `rest` with the sightings of this run added. */
export function widened(rest: Reach, { sightings, checkId }: Problem, survey: Survey): Reach {
  const found = uniqueBy(sightings, spotKey);
  const old = sightingsIn(rest);
  const fits = old.length + found.length <= MAX_LISTED;
  const added = groupsOf(fits ? [] : found).map(({ look, places }) => ({
    look,
    count: places.length,
    sketch: sketchOf(scopeOf(survey, checkId, look, found)),
  }));
  const crowds = [...(rest.crowds ?? []), ...added].sort((a, b) =>
    compareText(a.sketch + lookKey(a.look), b.sketch + lookKey(b.look)),
  );
  const seen = listed(fits ? [...old, ...found] : old);
  if (rest.untracked || crowds.length > MAX_CROWDS) return { seen: [], untracked: true };
  return { seen, ...(crowds.length > 0 && { crowds }) };
}

const outlineOf = ({ seen, crowds = [], untracked }: Reach): string =>
  JSON.stringify([
    seen.map(({ look, places }) => [lookKey(look), places]),
    crowds.map(({ look, count, sketch }) => [lookKey(look), count, sketch]),
    untracked,
  ]);

export const isSameReach = (a: Reach, b: Reach): boolean => outlineOf(a) === outlineOf(b);
