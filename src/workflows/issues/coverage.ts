// Where a run of ours saw each finding, and where it would have seen one that it did not find.
import { keepsToAa, stateOf } from '../../checks/engine/policy.js';
import { groupBy } from '../../core/collections.js';
import type { Evaluation } from '../../core/evaluation.js';
import type { Finding } from '../../core/finding.js';
import { digestOf } from '../../core/fingerprint.js';
import {
  blindSpotsOf,
  conditionsOf,
  keyOf,
  placesOf,
  plainRoute,
  stepFinder,
  triedUnder,
} from '../../core/pairing.js';
import type { Run, Step } from '../../core/run.js';
import type { Policy } from '../../core/settings.js';
import { routeOf } from '../../core/url.js';
import { isBeyondAa } from '../../core/wcag.js';
import { siteOf } from '../../tracker/sync/local.js';
import { placeKey, type Sighting, type Survey } from '../../tracker/sync/survey.js';

export interface Examined extends Pick<Evaluation, 'findings' | 'outcomes' | 'notSeen'> {
  run: Run;
  /** As it was when the run was last evaluated. */
  policy: Policy;
}

interface Coverage extends Pick<Survey, 'places' | 'wouldShow'> {
  sightingsOf(finding: Finding): Sighting[];
}

const BLANK_PAGE = 'blank-page';
const DIGEST_DIGITS = 6;

const pageOf = (route: string): string => plainRoute(route.replace(/\?[^#]*/g, '')).replace(/\.html?$/, '');

/** A page that leads to another, such as a notice of maintenance, has not been seen. A journey is meant to. */
function ledToOf({ route, finalUrl, play }: Step): string | undefined {
  const landing = !play && finalUrl && URL.canParse(finalUrl) && pageOf(routeOf(finalUrl));
  return landing && landing !== pageOf(route) ? digestOf(landing, DIGEST_DIGITS) : undefined;
}

/** By step name. A fault of the dark theme, or behind a login, is not fixed by a look at anything else. */
function placeKeysOf(run: Run, site: string | undefined): Map<string, string> {
  const { colorScheme, locale, deviceScale } = conditionsOf(run);
  const isSignedIn = Boolean(run.settings.storageState || run.settings.setup);
  const urls = new Map(run.steps.map(({ name, url }) => [name, url]));
  return new Map(
    Array.from(placesOf(run), ([name, place]) => {
      const host = site ?? siteOf(urls.get(name) ?? '');
      return [name, placeKey(host, keyOf(place), colorScheme, locale, deviceScale, isSignedIn)];
    }),
  );
}

/** What a run masks or dismisses, it does not check. */
const hiddenIn = ({ settings }: Run): string[] =>
  [settings.mask, settings.dismiss]
    .flat()
    .flatMap((selector) => (typeof selector === 'string' ? digestOf(selector, DIGEST_DIGITS) : []))
    .sort();

/** By step name, the rules and checks that left something open there, also where they failed elsewhere. */
function doubtsIn({ notSeen }: Examined): Map<string, Set<string>> {
  const doubts = notSeen.flatMap(({ kind, note, steps }) => {
    // The note of a doubt starts with its rule's id.
    const id = kind === 'unjudged' ? 'model-audit' : kind === 'undecided' && note.split(' ', 1)[0];
    return id ? steps.map((step) => ({ step, id })) : [];
  });
  return new Map(
    Array.from(
      groupBy(doubts, ({ step }) => step),
      ([step, own]) => [step, new Set(own.map(({ id }) => id))],
    ),
  );
}

/** `site` names what was audited, in place of its host. */
export function coverageOf(examined: Examined, site?: string): Coverage {
  const { run, outcomes, policy } = examined;
  const keys = placeKeysOf(run, site);
  const stepOf = stepFinder(run);
  const hidden = hiddenIn(run);
  const doubts = doubtsIn(examined);
  const byName = new Map(run.steps.map((step) => [step.name, step]));
  const seen = new Map(
    run.steps.flatMap((step): [string, Step][] => {
      const key = keys.get(step.name);
      return key && step.outcome === 'seen' && step.play?.status !== 'fail' ? [[key, step]] : [];
    }),
  );

  function wouldShow(checkId: string, { place, look }: Sighting): boolean {
    const { check, under, blindSpots = 0 } = look;
    const step = seen.get(place);
    if (!step || blindSpotsOf(step) > blindSpots || stateOf(policy, checkId, check) === 'off') return false;
    if (ledToOf(step) !== look.ledTo) return false;
    if (look.beyondAa && keepsToAa(policy, checkId)) return false;
    if (!hidden.every((selector) => look.hidden?.includes(selector))) return false;
    // An app that did not start has none of its faults.
    if (check !== BLANK_PAGE && outcomes[step.name]?.[BLANK_PAGE] === 'failed') return false;
    if ([check, checkId].some((id) => doubts.get(step.name)?.has(id))) return false;

    const results = outcomes[(under ? triedUnder(run, step, under) : step)?.name ?? ''];
    const outcome = results?.[check];
    // Some checks run in a sweep only.
    if (outcome === undefined) return results !== undefined && under === 'sweep' && !run.changesOnly;
    // A family, such as axe, is undecided when any one of its rules is, and the doubts have told which.
    if (outcome === 'undecided') return check !== checkId && check !== 'model-audit';
    return outcome !== 'errored' && outcome !== 'skipped';
  }

  const sightingsOf = ({ check, category, wcag, occurrences }: Finding): Sighting[] =>
    occurrences.map((occurrence) => {
      const shown = stepOf(occurrence);
      const step = shown?.variant ? byName.get(shown.variant.of) : shown;
      const look = {
        check,
        under: shown?.variant?.kind,
        blindSpots: (step && blindSpotsOf(step)) || undefined,
        hidden: hidden.length > 0 ? hidden : undefined,
        ledTo: step && ledToOf(step),
        beyondAa: isBeyondAa({ category, wcag }) || undefined,
      };
      // No run will see a place that cannot be told, so its issue stays open.
      return { place: keys.get(step?.name ?? '') ?? placeKey('unknown'), look };
    });

  return { places: [...seen.keys()], wouldShow, sightingsOf };
}
