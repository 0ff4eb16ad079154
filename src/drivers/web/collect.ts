// Gathers the evidence of one step from a settled page, and answers the checks' requests while it is open.
import { uniqueBy } from '../../core/collections.js';
import type { NetworkEvent } from '../../core/events.js';
import type { Evidence, SavePicture } from '../../core/evidence.js';
import type { ParamsOf, Request, RequestKind } from '../../core/requests.js';
import type { Gap, Step } from '../../core/run.js';
import { bareUrl } from '../../core/url.js';
import type { Answerers } from './answers/answerer.js';
import { causeAnswerers } from './answers/cause.js';
import { chartAnswerers } from './answers/charts.js';
import { fontAnswerers } from './answers/fonts.js';
import { pictureAnswerers } from './answers/pictures.js';
import { createRevealer } from './answers/reveal.js';
import { widthAnswerers } from './answers/widths.js';
import { ariaSnapshotOf } from './aria.js';
import { runAxe } from './axe.js';
import { BlockedError, guarded } from './blocked.js';
import { contrastAnswerers } from './probes/contrast.js';
import { keyboardAnswerers } from './probes/keyboard.js';
import { timeAnswerers } from './probes/time.js';
import { zoomAnswerers } from './probes/zoom.js';
import { gapsOfTiles, photographPage } from './screenshot.js';
import { redactDeep } from './secrets.js';
import { type LiveSnapshot, takeSnapshot } from './snapshot.js';
import type { Tab } from './tab.js';
import { takeTraffic } from './traffic.js';

/** Collecting is our own work, so a short `--timeout`, which is meant for the page, does not cut it short. */
const LEAST_COLLECT_SECONDS = 30;

/** The evidence of a step whose page is still open. */
export interface LiveStep {
  evidence: Evidence;
  live: LiveSnapshot;
  /** Resolves with undefined when the request cannot be answered. */
  answer(request: Request): Promise<unknown>;
}

/** The evidence that can be left out when nothing will read it. */
export interface Wanted {
  aria: boolean;
  axe: boolean;
  /** The console, the requests, and the notes and gaps that come of them. */
  traffic: boolean;
}

/** Adds the time that `work` takes to the step's timings. */
export async function timed<T>(step: Step, stage: string, work: () => Promise<T>): Promise<T> {
  const start = performance.now();
  try {
    return await work();
  } finally {
    step.timings[stage] = (step.timings[stage] ?? 0) + Math.round(performance.now() - start);
  }
}

function trafficGaps(network: readonly NetworkEvent[], dropped: number): Gap[] {
  const withheld = network
    .filter(({ outcome }) => outcome === 'withheld')
    .map(({ url }) => new URL(url).host);
  const gaps = [...new Set(withheld)].sort().map((host) => ({
    kind: 'request',
    note: `Requests to ${host} were withheld by --local-only.`,
  }));
  if (dropped > 0) gaps.push({ kind: 'limit', note: 'The page logged or fetched too much to keep it all.' });
  return gaps;
}

function openRequestNotes(network: readonly NetworkEvent[]): string[] {
  const open = network.filter(({ outcome }) => outcome === 'open');
  return uniqueBy(open, ({ url }) => bareUrl(url)).map(
    ({ method, url }) => `A request was still open: ${method} ${bareUrl(url)}`,
  );
}

/** Fills in `step`, which holds what was known before the page was opened. */
export async function collect(tab: Tab, step: Step, save: SavePicture, wanted: Wanted): Promise<LiveStep> {
  const seconds = Math.max(tab.settings.timeout, LEAST_COLLECT_SECONDS);
  const needed = <T>(stage: string, work: () => Promise<T>) =>
    timed(step, stage, () => guarded(tab, seconds, work));
  // The page can be audited without these, so their failure is a gap and not a blocker.
  let isLost = false;
  const optional = async <T>(stage: string, work: () => Promise<T>) => {
    if (isLost) return undefined;
    try {
      return await needed(stage, work);
    } catch (error) {
      if (!(error instanceof BlockedError)) throw error;
      // After a crash or a hang, every further call would wait for its whole deadline.
      isLost = error.blocker.kind !== 'capture_failed';
      step.notSeen.push({ kind: 'evidence', note: `No ${stage} evidence. ${error.blocker.note}` });
      return undefined;
    }
  };

  const live = await needed('snapshot', () => takeSnapshot(tab));
  const { snapshot } = live;
  const traffic = wanted.traffic ? takeTraffic(tab.traffic) : { console: [], network: [], dropped: 0 };
  step.screenshots = await needed('screenshot', () => photographPage(tab, snapshot, step.name, save));
  const aria = wanted.aria ? await optional('aria', () => ariaSnapshotOf(tab)) : undefined;
  const axe = wanted.axe ? await optional('axe', () => runAxe(tab, live)) : undefined;

  const { redactLog, redactPage } = tab.secrets;
  step.finalUrl = snapshot.url;
  if (wanted.traffic)
    step.notes.push(...[...tab.notes.splice(0), ...openRequestNotes(traffic.network)].map(redactLog));
  const gaps = [
    ...live.notSeen,
    ...gapsOfTiles(
      snapshot,
      step.screenshots.map(({ area }) => area),
    ),
    ...(axe?.notSeen ?? []),
  ];
  step.notSeen = redactDeep(
    [...step.notSeen, ...gaps, ...trafficGaps(traffic.network, traffic.dropped)],
    redactPage,
  );
  const evidence: Evidence = {
    step,
    snapshot,
    aria,
    axe: axe?.results,
    console: traffic.console.map((event) => ({
      ...redactDeep(event, redactPage),
      text: redactLog(event.text),
    })),
    network: redactDeep(traffic.network, redactPage),
    answers: {},
  };

  const shelf = { step, save };
  const answerers: Partial<Answerers> = {
    reveal: createRevealer(tab, live, step.name, save),
    ...causeAnswerers(tab, live),
    ...chartAnswerers(tab, live),
    ...fontAnswerers(tab, live),
    ...pictureAnswerers(tab, live),
    ...keyboardAnswerers(tab, live, shelf),
    ...contrastAnswerers(tab, live, shelf),
    ...zoomAnswerers(tab, live, shelf),
    ...timeAnswerers(tab, live, shelf),
    ...widthAnswerers(tab, live),
  };
  const answer = async <K extends RequestKind>(kind: K, params: ParamsOf<K>) => {
    const reply = await (answerers as Partial<Answerers<K>>)[kind]?.(params);
    return reply && redactDeep(reply, redactPage);
  };
  return { evidence, live, answer: ({ kind, params }) => optional(kind, () => answer(kind, params)) };
}
