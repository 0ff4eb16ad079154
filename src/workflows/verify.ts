import { join, posix, resolve } from 'node:path';
import { prepareAsserts } from '../checks/asserts/index.js';
import type { Environment } from '../config/input.js';
import { resolveSettings, type SettingsOptions } from '../config/resolve.js';
import { type Criterion, InvalidCriteria, SHEET_VERSION, type Sheet } from '../core/criteria.js';
import { UserError } from '../core/errors.js';
import type { Progress } from '../core/evaluation.js';
import type { Settings } from '../core/settings.js';
import { UnhealthyError } from '../drivers/ios/index.js';
import { parseCriteria } from '../formats/criteria/read.js';
import { toJsonText } from '../io/json.js';
import { readText } from '../io/read.js';
import { writeAtomic } from '../io/write.js';
import { renderVerdict } from '../report/verdict.js';
import { writeRunFile } from '../store/evidence.js';
import { checkOutDir } from '../store/out-dir.js';
import { checkIdsIn } from './known-rules.js';
import { readFolder } from './verify/folder.js';
import { type Graded, gradeRun, SHEET_FILE, VERDICT_FILE } from './verify/grade.js';
import { readSimulator } from './verify/ios.js';
import { measureCriteria, type SaveCopy } from './verify/measure.js';
import type { Capture } from './verify/screens.js';
import { captureStills } from './verify/stills.js';
import { subjectOf } from './verify/subject.js';
import { captureWeb } from './verify/web.js';

export interface VerifyOptions extends Omit<SettingsOptions, 'failOn'> {
  /** A file with an epic's Markdown, or the bare block. */
  criteria: string;
  /** A folder of `<screen>.png` files, in place of a web app. */
  screenshots?: string;
  /** The app of the `ios` setting, in place of a web app. */
  simulator?: boolean;
  /** Files or folders. Their `screen` steps name screens. */
  journeys?: string | readonly string[];
  /** The run's folder. The default is a new one in `.uxray/runs`. */
  out?: string;
  onProgress?: (progress: Progress) => void;
}

export interface VerifyResult extends Graded {
  /** Absolute. Absent when the verdict came before anything was captured. */
  runDir?: string;
  /** Absolute. It holds `<criterion>/<screen>.png`. */
  screenshotDir?: string;
  warnings: string[];
}

type Request = VerifyOptions & { cwd: string; env: Environment };

/** A verdict answers to the criteria alone, so an audit's gate, baseline, sweep and questions stay out. */
const CAPTURE_ONLY = {
  failOn: false,
  newOnly: false,
  baseline: false,
  sweep: false,
  judge: false,
} as const;

function checkSource({ baseUrl, screenshots, simulator, journeys = [] }: Request, settings: Settings): void {
  const hasJourney = journeys.length > 0;
  const web = baseUrl === undefined ? hasJourney && '--journey' : '--base-url';
  const given = [web, screenshots !== undefined && '--screenshots', simulator && '--ios'].filter(Boolean);
  if (given.length === 1 || (given.length === 0 && (settings.baseUrl ?? settings.webServer))) return;
  throw new UserError('no-single-source', {
    message:
      given.length > 0
        ? `${given.join(' and ')} cannot be used together.`
        : 'There are no screens to verify.',
    next: 'Give one of --base-url URL, --screenshots DIR and --ios.',
  });
}

async function capture(
  criteria: readonly Criterion[],
  request: Request,
  settings: Settings,
): Promise<Capture> {
  const { cwd, screenshots, simulator } = request;
  if (simulator) return captureStills(await readSimulator(criteria, settings, request), settings, request);
  if (screenshots === undefined) return captureWeb(criteria, settings, { ...request, ...CAPTURE_ONLY });
  return captureStills(await readFolder(resolve(cwd, screenshots), criteria), settings, request);
}

function reasonOf(error: unknown): string {
  if (error instanceof InvalidCriteria) return `invalid visual_criteria: ${error.message}`;
  if (error instanceof UnhealthyError) return error.message;
  if (error instanceof UserError && error.code === 'web-server-failed') {
    return [error.message, error.reason].filter(Boolean).join(' ');
  }
  throw error;
}

async function verifyScreens(criteria: readonly Criterion[], request: Request, settings: Settings) {
  const { cwd, env } = request;
  const subject = await subjectOf(env, cwd);
  const rules = await prepareAsserts(criteria);
  const captured = await capture(criteria, request, settings);
  const { runDir } = captured.audited;
  const hasNoScreen = captured.known.length === 0 && criteria.some(({ screens }) => screens.length === 0);
  const reason = captured.illness ?? (hasNoScreen && 'no screens were found');
  if (reason) {
    const verdict = { decision: 'N/A', reason } as const;
    await writeRunFile(runDir, VERDICT_FILE, renderVerdict(verdict));
    return { verdict, runDir };
  }

  const epicFolder = String(subject.epic ?? 'no-epic');
  const root = resolve(cwd, settings.screenshotRoot ?? runDir);
  const saveCopy: SaveCopy = (path, png) =>
    root === runDir
      ? writeRunFile(runDir, posix.join(epicFolder, path), png)
      : writeAtomic(join(root, epicFolder, path), png);
  const measured = await measureCriteria(criteria, captured, rules, saveCopy);
  const sheet: Sheet = { version: SHEET_VERSION, ...subject, criteria: measured };
  await writeRunFile(runDir, SHEET_FILE, toJsonText(sheet));
  return { ...(await gradeRun(runDir, settings, request)), runDir, screenshotDir: join(root, epicFolder) };
}

/** Grades an app's screens against visual criteria. What cannot be judged resolves as N/A. */
export async function verify(options: VerifyOptions): Promise<VerifyResult> {
  const request = { ...options, cwd: resolve(options.cwd ?? '.'), env: options.env ?? process.env };
  const { settings: resolved, given } = await resolveSettings({ ...options, failOn: false });
  const viewports = given.has('viewports') ? resolved.viewports : resolved.viewports.slice(0, 1);
  const settings = { ...resolved, viewports };
  checkSource(request, settings);
  await checkIdsIn(settings);
  if (options.out) await checkOutDir(resolve(request.cwd, options.out));
  const text = await readText(resolve(request.cwd, options.criteria));

  try {
    const { criteria, warnings } = parseCriteria(text);
    if (criteria.length === 0)
      return { verdict: { decision: 'N/A', reason: 'missing visual_criteria' }, warnings };
    return { ...(await verifyScreens(criteria, { ...request, viewports }, settings)), warnings };
  } catch (error) {
    return { verdict: { decision: 'N/A', reason: reasonOf(error) }, warnings: [] };
  }
}
