// From a stored result to what the report shows. Objects are built anew, key by key: a result that is read
// back from its files has its keys in another order than in memory, and must give the same bytes.
import { causeSchema } from '../../core/cause.js';
import { groupBy } from '../../core/collections.js';
import type { StoredResult } from '../../core/evaluation.js';
import type { Finding } from '../../core/finding.js';
import { type Box, formatSize } from '../../core/geometry.js';
import { stepFinder } from '../../core/pairing.js';
import { lacksPages, type Run, type Screenshot, type Step } from '../../core/run.js';
import { compareSeverity } from '../../core/severity.js';
import { compareText } from '../../core/text.js';
import { withCandidates } from '../../core/walk.js';
import { stepsOfWalk } from '../../core/walk-folder.js';
import type { Film, Grading, RunView, Scores, Screen, Shot, ShownFinding } from './data.js';
import { namePages } from './page-names.js';

/** What a run's other files add to its result. */
export interface Extras {
  scores?: Scores;
  grading?: Grading;
  /** By step name: what the step acted on, in the first picture from before its action. */
  targets?: ReadonlyMap<string, Box>;
}

type IndexOf = (step: Step | undefined) => number;

const VARIANTS = {
  sweep: 'Found by the width sweep',
  'long-text': 'With longer labels',
  'fault-errors': 'With failing requests',
  'fault-slow': 'With slow requests',
};

/** A right-to-left page overflows on the left. */
function edgeOf({ area, scale }: Screenshot, windowWidth: number): number | undefined {
  if (area.w <= windowWidth + 1) return undefined;
  return scale * (area.x < 0 ? -area.x : windowWidth);
}

function screenOf(step: Step, { walks }: Run, page: string): Screen {
  const { name, url, play, variant, blocker } = step;
  const [tile] = step.screenshots;
  const walk = walks?.find(({ id }) => id === play?.walk);
  const walker = walk?.persona ? ` as ${walk.persona.name}` : '';
  const state = [
    play && `Step ${step.index + 1} of ${walk?.journey.name ?? play.walk}${walker}: ${play.text}`,
    variant && VARIANTS[variant.kind],
  ];
  return {
    name,
    page,
    url,
    viewport: formatSize(step.viewport),
    scale: tile?.scale ?? 1,
    edgeX: tile && edgeOf(tile, step.viewport.width),
    state: state.filter(Boolean).join('. ') || undefined,
    isInJourney: play !== undefined,
    tiles: step.screenshots.map(({ path }) => path),
    blocker: blocker && { kind: blocker.kind, note: blocker.note, next: blocker.next },
  };
}

const shotIn = ({ screenshot, box }: Shot): Shot => ({
  screenshot,
  box: box && { x: box.x, y: box.y, w: box.w, h: box.h },
});

const isOutlined = ({ occurrences }: Finding): boolean => occurrences[0]?.box !== undefined;

/** New before known, then by severity. Within a severity the rules take turns, so that no one fills the screen. */
function worstFirst(findings: readonly Finding[]): Finding[] {
  const byWeight = (a: Finding, b: Finding) =>
    Number(a.status === 'known') - Number(b.status === 'known') || compareSeverity(a.severity, b.severity);
  const sorted = findings.toSorted(
    (a, b) =>
      Number(isOutlined(b)) - Number(isOutlined(a)) ||
      Number(Boolean(b.cause?.declaration)) - Number(Boolean(a.cause?.declaration)) ||
      b.occurrences.length - a.occurrences.length ||
      compareText(a.fingerprint, b.fingerprint),
  );
  const rules = groupBy(sorted, ({ checkId, severity, status }) => `${checkId} ${severity} ${status}`);
  return [...rules.values()]
    .flatMap((rule) => rule.map((finding, turn) => ({ finding, turn })))
    .sort((a, b) => byWeight(a.finding, b.finding) || a.turn - b.turn)
    .map(({ finding }) => finding);
}

function shownFindings({ findings, run }: StoredResult, indexOf: IndexOf): ShownFinding[] {
  const stepOf = stepFinder(run);
  return worstFirst(findings).map((finding) => ({
    fingerprint: finding.fingerprint,
    checkId: finding.checkId,
    severity: finding.severity,
    category: finding.category,
    source: finding.source,
    rule: finding.rule,
    summary: finding.summary,
    description: finding.description,
    recommendation: finding.recommendation,
    locator: finding.locator,
    wcag: finding.wcag,
    cause: finding.cause && causeSchema.parse(finding.cause),
    status: finding.status,
    newBecause: finding.newBecause,
    sightings: finding.occurrences.map((occurrence) => {
      const { selector, frames, measured, widths, baseline } = occurrence;
      const screen = indexOf(stepOf(occurrence));
      return {
        screen,
        selector,
        frames,
        measured,
        widths,
        ...shotIn(occurrence),
        baseline: baseline && shotIn(baseline),
      };
    }),
  }));
}

/** What the step acted on or, when it never got that far, a fault in the page that it met. Else the page afterwards. */
function shotOf(step: Step, target: Box | undefined, faults: ReadonlyMap<string | undefined, Shot[]>): Shot {
  const before = step.screenshotsBefore?.[0]?.path;
  const box = target ?? (step.play?.failure && faults.get(before)?.[0]?.box);
  return before && box ? shotIn({ screenshot: before, box }) : { screenshot: step.screenshots[0]?.path };
}

function filmsOf({ run, findings }: StoredResult, indexOf: IndexOf, targets: Extras['targets']): Film[] {
  const faults = groupBy(
    findings.flatMap(({ occurrences }) => occurrences.filter(({ walk, box }) => walk && box)),
    ({ screenshot }) => screenshot,
  );
  return (run.walks ?? []).map((walk) => ({
    walk: walk.id,
    journey: walk.journey.name,
    persona: walk.persona && {
      key: walk.persona.key,
      name: walk.persona.name,
      description: walk.persona.description,
    },
    frames: stepsOfWalk(run, walk).flatMap((step) => {
      if (!step.play) return [];
      const { text, status, failure, durationMs } = step.play;

      return {
        screen: indexOf(step),
        number: step.index + 1,
        text,
        status,
        failure: failure && withCandidates(failure).reason,
        durationMs,
        ...shotOf(step, targets?.get(step.name), faults),
      };
    }),
  }));
}

export function viewOf(result: StoredResult, { scores, grading, targets }: Extras = {}): RunView {
  const { run, verdict, counts, ignored, expired, baseline } = result;
  const indexes = new Map(run.steps.map(({ name }, index) => [name, index]));
  const indexOf: IndexOf = (step) => (step && indexes.get(step.name)) ?? -1;
  const { subject, nameOf } = namePages(run.steps.map(({ url }) => url));
  const notes = run.steps.flatMap((step, screen) => step.notes.map((note) => ({ note, screen })));
  return {
    runId: run.id,
    startedAt: run.startedAt,
    subject,
    tool: [`uxray ${run.tool.uxray}`, run.tool.browser && `browser ${run.tool.browser}`, run.tool.platform]
      .filter(Boolean)
      .join(', '),
    changesOnly: run.changesOnly ?? false,
    lacksPages: lacksPages(run),
    verdict,
    counts,
    ignored,
    expired,
    baseline,
    screens: run.steps.map((step) => screenOf(step, run, nameOf(step.url))),
    findings: shownFindings(result, indexOf),
    notSeen: result.notSeen.map(({ note, steps }) => ({
      note,
      screens: steps.flatMap((name) => indexes.get(name) ?? []),
    })),
    notes: Array.from(
      groupBy(notes, ({ note }) => note),
      ([note, all]) => ({ note, screens: all.map(({ screen }) => screen) }),
    ),
    films: filmsOf(result, indexOf, targets),
    scores,
    grading,
  };
}

/** The run's pictures that the report can show, the most needed first. */
export function picturesWanted({ grading, findings, films, screens }: RunView): string[] {
  const sightings = findings.flatMap((finding) => finding.sightings);
  const shots = [
    ...(grading?.criteria.flatMap(({ looks }) => looks) ?? []),
    ...findings.flatMap(({ sightings: [worst] }) => [worst, worst?.baseline]),
    ...films.flatMap(({ frames }) => frames),
    ...sightings.flatMap((sighting) => [sighting, sighting.baseline]),
  ];
  const paths = [
    ...shots.flatMap((shot) => shot?.screenshot ?? []),
    ...screens.flatMap(({ tiles }) => tiles),
  ];
  return [...new Set(paths)];
}
