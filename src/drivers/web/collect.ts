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
import { createRevealer } from './answers/reveal.js';
import { widthAnswerers } from './answers/widths.js';
import { ariaSnapshotOf } from './aria.js';
import { runAxe } from './axe.js';
import { browserMessageOf, guarded, withDeadline } from './blocked.js';
import { gapsOfTiles, photograph, tilesOf } from './screenshot.js';
import { redactDeep } from './secrets.js';
import { type LiveSnapshot, takeSnapshot } from './snapshot.js';
import type { Tab } from './tab.js';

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
  const optional = <T>(stage: string, work: () => Promise<T>) =>
    timed(step, stage, () =>
      withDeadline(work(), seconds * 1000, () => {
        throw new Error(`it took over ${seconds} s; raise --timeout.`);
      }).catch((error) => {
        step.notSeen.push({ kind: 'evidence', note: `No ${stage} results: ${browserMessageOf(error)}` });
        return undefined;
      }),
    );

  const live = await needed('snapshot', () => takeSnapshot(tab));
  const { snapshot } = live;
  const traffic = wanted.traffic ? structuredClone(tab.traffic) : { console: [], network: [], dropped: 0 };
  const scale = tab.settings.deviceScale;
  const tiles = tilesOf(snapshot, scale);
  for (const [index, area] of tiles.entries()) {
    const path = `screenshots/${step.name}${index === 0 ? '' : `.part-${index + 1}`}.png`;
    await save(path, await needed('screenshot', () => photograph(tab, snapshot, area)));
    step.screenshots.push({ path, area, scale });
  }
  const aria = wanted.aria ? await optional('aria', () => ariaSnapshotOf(tab)) : undefined;
  const axe = wanted.axe ? await optional('axe', () => runAxe(tab, live)) : undefined;

  const { redactLog, redactPage } = tab.secrets;
  step.finalUrl = snapshot.url;
  if (wanted.traffic) step.notes.push(...[...tab.notes, ...openRequestNotes(traffic.network)].map(redactLog));
  const gaps = [...live.notSeen, ...gapsOfTiles(snapshot, tiles), ...(axe?.notSeen ?? [])];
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

  const answerers: Partial<Answerers> = {
    reveal: createRevealer(tab, live, step.name, save),
    ...causeAnswerers(tab, live),
    ...chartAnswerers(tab, live),
    ...fontAnswerers(tab, live),
    ...widthAnswerers(tab, live),
  };
  const answer = async <K extends RequestKind>(kind: K, params: ParamsOf<K>) => {
    const reply = await (answerers as Partial<Answerers<K>>)[kind]?.(params);
    return reply && redactDeep(reply, redactPage);
  };
  return { evidence, live, answer: ({ kind, params }) => optional(kind, () => answer(kind, params)) };
}
