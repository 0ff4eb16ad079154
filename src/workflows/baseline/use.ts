// Brings a baseline into a run: chooses its pages, pairs them with steps, and hands them to the checks.
import type { Check } from '../../checks/check.js';
import { CHECKS } from '../../checks/index.js';
import type { SettingsOptions } from '../../config/input.js';
import type { BaselinePage, Place, UsedBaseline, UsedPage } from '../../core/baseline.js';
import { UserError } from '../../core/errors.js';
import type { Counterpart, Evidence } from '../../core/evidence.js';
import type { NoiseFloor } from '../../core/noise.js';
import { describePlace, keyOf, outingOf, placesOf } from '../../core/pairing.js';
import type { Run, Step } from '../../core/run.js';
import { type Settings, settingsSchema } from '../../core/settings.js';
import { readCounterpart } from '../../store/baseline-pages.js';
import { writeUsedBaseline } from '../../store/used-baseline.js';
import { customChecksOf } from '../run/custom-checks.js';
import { regressionCheck } from './regression-check.js';
import { type Baseline, checkPages } from './source.js';

const PLACES_NAMED = 3;

export type FindCounterpart = (evidence: Evidence) => Promise<Counterpart | undefined>;

/** The regression check passes over a step that has no counterpart, so it is always among them. */
export const checksFor = (
  { changesOnly, settings }: Partial<Pick<Run, 'changesOnly' | 'settings'>>,
  floor: NoiseFloor,
): Check[] => [
  ...(changesOnly ? [] : [...CHECKS, ...customChecksOf(settings ?? {})]),
  regressionCheck(floor),
];

export const noiseFloorOf = ({ settings }: Run): NoiseFloor =>
  settingsSchema.shape.noiseFloor.catch('medium').parse(settings.noiseFloor);

/** Switching the baseline off, as the very first run must, takes a configured `newOnly` with it. */
export function gateOf(
  { failOn, newOnly }: Settings,
  options: SettingsOptions,
  hasBaseline: boolean,
): Pick<Settings, 'failOn' | 'newOnly'> {
  if (hasBaseline || !newOnly) return { failOn, newOnly };
  if (options.baseline !== undefined && !options.newOnly) return { failOn, newOnly: false };
  throw new UserError('no-baseline', {
    message: '--new-only needs a baseline, to tell what is new.',
    next: 'Add --baseline with a name or a run. "uxray baseline accept" makes one from the newest run.',
  });
}

function nothingPairs(name: string, theirs: readonly Place[], ours: readonly Place[]): UserError {
  const some = (places: readonly Place[]) =>
    [
      ...places.slice(0, PLACES_NAMED).map(describePlace),
      ...(places.length > PLACES_NAMED ? ['…'] : []),
    ].join('; ');
  return new UserError('baseline-unpaired', {
    message: `No page has a counterpart in the baseline ${name}, so nothing can be compared.`,
    reason: `Pages pair by route and viewport. The baseline has ${some(theirs)}. This run has ${some(ours)}.`,
    next: `Audit the same routes at the same viewports, or add these: audit with "--baseline off", then run "uxray baseline accept".`,
  });
}

/** A journey is known to pair only once its steps are. A shard may well hold new pages alone. */
export function refuseUnpaired({ name, pages }: UsedBaseline, run: Run): void {
  if (!run.shard && !pages.some(({ step }) => step))
    throw nothingPairs(name, pages, [...placesOf(run).values()]);
}

/** For `diff`: one page beside one page is a pair, whatever their routes. */
export function asSamePage(baseline: Baseline, places: readonly Place[]): Baseline {
  const isOnePage = (all: readonly Place[]) =>
    all.every(({ route, journey }) => !journey && route === all[0]?.route);
  const route = places[0]?.route;
  if (route === undefined || !isOnePage(places) || !isOnePage(baseline.pages)) return baseline;
  return { ...baseline, pages: baseline.pages.map((page) => ({ ...page, route })) };
}

/** The baseline's pages that a run to these places can use, checked to be whole. There is at least one. */
export async function choosePages(baseline: Baseline, places: readonly Place[]): Promise<Set<BaselinePage>> {
  const outings = new Set(places.map(outingOf));
  const wanted = new Set(baseline.pages.filter((page) => outings.has(outingOf(page))));
  if (wanted.size === 0) throw nothingPairs(baseline.name, baseline.pages, places);
  await checkPages(baseline, wanted);
  return wanted;
}

async function counterpartIn(runDir: string, page: UsedPage | undefined, now: Evidence) {
  const { snapshot, screenshots } = page ?? {};
  if (!snapshot || !screenshots || !now.snapshot) return undefined;
  return readCounterpart(runDir, { snapshot, screenshots }, now.snapshot);
}

/** For a run under way, whose `planned` steps are its pages. A journey's steps are placed as they come. */
export function liveCounterparts(
  runDir: string,
  used: UsedBaseline,
  { walks }: Run,
  planned: Step[],
): FindCounterpart {
  const pages = new Map(used.pages.map((page) => [keyOf(page), page]));
  const places = placesOf({ steps: planned });
  return (evidence) => {
    const { step, history } = evidence;
    const place =
      places.get(step.name) ?? placesOf({ walks, steps: [...(history?.earlier ?? []), step] }).get(step.name);
    return counterpartIn(runDir, place && pages.get(keyOf(place)), evidence);
  };
}

export function storedCounterparts(runDir: string, used: UsedBaseline): FindCounterpart {
  const pages = new Map(used.pages.map((page) => [page.step, page]));
  return (evidence) => counterpartIn(runDir, pages.get(evidence.step.name), evidence);
}

/** Stores which step each page pairs with. `places` is by step name. */
export async function recordPairs(
  runDir: string,
  used: UsedBaseline,
  places: ReadonlyMap<string, Place>,
): Promise<UsedBaseline> {
  const steps = new Map(Array.from(places, ([name, place]) => [keyOf(place), name]));
  const paired = { ...used, pages: used.pages.map((page) => ({ ...page, step: steps.get(keyOf(page)) })) };
  await writeUsedBaseline(runDir, paired);
  return paired;
}
