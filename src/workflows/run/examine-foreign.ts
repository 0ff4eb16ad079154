// Findings from another tool's run: screenshots, ARIA snapshots and console lines, but no layout.
import { createHash } from 'node:crypto';
import { conclude } from '../../checks/engine/conclude.js';
import { type Examiner, examine, type StepReport } from '../../checks/engine/examine.js';
import { isNavigation, isPassive, needsControl } from '../../checks/foreign/actions.js';
import { FOREIGN_CHECKS } from '../../checks/foreign/index.js';
import { bindCheck, type Look, type Recording } from '../../checks/foreign/recording.js';
import { uniqueBy } from '../../core/collections.js';
import { UserError } from '../../core/errors.js';
import type { Finding } from '../../core/finding.js';
import type { Size } from '../../core/geometry.js';
import type { Gap, Run, Step } from '../../core/run.js';
import type { Policy } from '../../core/settings.js';
import { routeOf } from '../../core/url.js';
import { parseAria } from '../../facts/aria.js';
import { consoleEventOf } from '../../formats/signals/console.js';
import { describeGap } from '../../formats/signals/gaps.js';
import { readImage } from '../../io/image.js';
import { createPixelReader } from '../../store/pixels.js';

export interface ForeignStep {
  index: number;
  /** A word such as `click`, or a sentence that starts with one. */
  action: string;
  target: string;
  outcome: 'pass' | 'fail' | 'skip';
  error?: string;
  /** Absolute paths. Without `screenshotBefore`, the step before shows that moment. */
  screenshot?: string;
  screenshotBefore?: string;
  /** The text of an ARIA snapshot. */
  aria?: string;
  console?: string[];
  /** The tool's own description of the page. */
  summary?: string;
}

export interface ForeignEvaluation {
  /** An occurrence's `step` is the step's `index`, and its `screenshot` the path as given. */
  findings: Finding[];
  /** Sentences. */
  notJudged: string[];
  /** Screenshots and snapshots that could not be read. */
  warnings: string[];
  /** The steps as they were examined, for a judge to go on from. */
  examined: { run: Run; reports: ReadonlyMap<string, StepReport>; examiner: Examiner };
}

const BEYOND_RECORDINGS =
  'Layout, typography, imagery, visual hierarchy, charts, viewport fit, contrast, tab order and the look of states: screenshots and ARIA snapshots do not hold their measurements.';
const UNKNOWN_SIZE = { width: 0, height: 0 };

type Picture = NonNullable<Look['picture']> & { size: Size };
/** A step with its files read. Pixels are kept as a digest, so that a long run fits in memory. */
type ReadStep = ForeignStep & Look & { picture?: Picture; pictureBefore?: Picture };

async function readPicture(path: string | undefined, warnings: string[]): Promise<Picture | undefined> {
  if (!path) return undefined;
  try {
    const { width, height, data } = await readImage(path);
    const digest = createHash('sha256').update(`${width} `).update(data).digest('hex');
    return { path, digest, size: { width, height } };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    warnings.push([error.message, error.reason].filter(Boolean).join(' '));
    return undefined;
  }
}

async function readStep(step: ForeignStep, warnings: string[]): Promise<ReadStep> {
  const problem = [`The snapshot of step ${step.index} is not a whole ARIA snapshot.`];
  const tree = step.aria?.trim() ? parseAria(step.aria, (limit) => problem.push(limit)) : undefined;
  if (step.aria?.trim() && !tree) warnings.push(problem.join(' '));
  const picture = await readPicture(step.screenshot, warnings);
  return { ...step, tree, picture, pictureBefore: await readPicture(step.screenshotBefore, warnings) };
}

/** `logged` holds the messages of earlier steps, which a cumulative log repeats. */
function recordingOf(
  step: ReadStep,
  previous: ReadStep | undefined,
  next: ReadStep | undefined,
  logged: Set<string>,
): Recording {
  const keyOf = ({ type, text, location }: Recording['console'][number]) => `${type} ${text} ${location.url}`;
  const events = uniqueBy((step.console ?? []).map(consoleEventOf), keyOf).filter(
    (event) => !logged.has(keyOf(event)),
  );
  for (const event of events) logged.add(keyOf(event));
  return {
    ...step,
    hasFailed: step.outcome === 'fail',
    console: events,
    before: {
      tree: previous?.tree,
      summary: previous?.summary,
      picture: step.pictureBefore ?? previous?.picture,
    },
    later: next && isPassive(next.action) ? next : { picture: next?.pictureBefore },
    wasUsed: next?.outcome === 'pass' && needsControl(next.action),
  };
}

/** The address that a step shows or goes to, when it says. */
function addressOf({ action, target, tree }: ReadStep): string | undefined {
  return (
    tree?.url ??
    (isNavigation(action) ? /\b(?:https?:\/\/|about:)\S+|(?<!\S)\/\S*/.exec(target)?.[0] : undefined)
  );
}

function stepOf({ index, action, target, picture }: ReadStep, url: string, notSeen: Gap[]): Step {
  const { width, height } = picture?.size ?? UNKNOWN_SIZE;
  return {
    name: String(index),
    index,
    url,
    route: URL.canParse(url) ? routeOf(url) : url || '/',
    viewport: { width, height },
    action: { kind: action, target },
    outcome: 'seen',
    timings: {},
    screenshots: picture ? [{ path: picture.path, area: { x: 0, y: 0, w: width, h: height }, scale: 1 }] : [],
    files: {},
    notes: [],
    notSeen,
  };
}

function gapsOf({ picture, tree }: ReadStep): Gap[] {
  return [
    ...(picture ? [] : ['No screenshot, so a blank screen would be missed.']),
    ...(tree ? [] : ['No ARIA snapshot, so names, headings and leaked values were not checked.']),
  ].map((note) => ({ kind: 'skipped', note }));
}

/** `id` becomes the findings' `run_id`. Ignore rules expire by `date`. */
export async function examineForeign(
  given: readonly ForeignStep[],
  policy: Policy,
  { id = 'foreign', date = new Date().toISOString() }: { id?: string; date?: string } = {},
): Promise<ForeignEvaluation> {
  const ordered = given.toSorted((a, b) => a.index - b.index);
  const warnings: string[] = [];
  const played: ReadStep[] = [];
  for (const step of ordered) if (step.outcome !== 'skip') played.push(await readStep(step, warnings));

  const steps: Step[] = [];
  const reports = new Map<string, StepReport>();
  const logged = new Set<string>();
  for (const [place, read] of played.entries()) {
    const recording = recordingOf(read, played[place - 1], played[place + 1], logged);
    const step = stepOf(read, addressOf(read) ?? steps.at(-1)?.url ?? '', gapsOf(read));
    const examiner = { checks: FOREIGN_CHECKS.map((check) => bindCheck(check, recording)), policy, date };
    const readPixels = createPixelReader('', step.screenshots);
    const report = await examine({ step, answers: {} }, examiner, async (request) =>
      request.kind === 'pixels' ? readPixels(request.params.box) : undefined,
    );
    steps.push(step);
    reports.set(step.name, report);
  }

  const run = {
    format: 'uxray-run',
    version: 1,
    id,
    startedAt: date,
    tool: { uxray: '', platform: '' },
    settings: policy,
    steps,
  } as const;
  const examiner = { checks: [], policy, date };
  const { findings, notSeen } = conclude(run, reports, examiner);
  const skipped = ordered.filter(({ outcome }) => outcome === 'skip').map(({ index }) => index);
  const notJudged = [
    BEYOND_RECORDINGS,
    ...notSeen.map((gap) => describeGap(gap.steps.map(Number), gap.note)),
    ...(skipped.length > 0 ? [describeGap(skipped, 'Skipped.')] : []),
  ];
  return { findings, notJudged, warnings: [...new Set(warnings)], examined: { run, reports, examiner } };
}
