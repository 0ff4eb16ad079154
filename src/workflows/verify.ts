import { join, posix, resolve } from 'node:path';
import { prepareAsserts } from '../checks/asserts/index.js';
import { resolveSettings, type SettingsOptions } from '../config/resolve.js';
import { type Criterion, InvalidCriteria, SHEET_VERSION, type Sheet } from '../core/criteria.js';
import type { Environment } from '../core/environment.js';
import type { EpicOutcome } from '../core/epic.js';
import { UserError } from '../core/errors.js';
import type { Settings } from '../core/settings.js';
import { UnhealthyError } from '../drivers/ios/index.js';
import { parseCriteria } from '../formats/criteria/read.js';
import { toJsonText } from '../io/json.js';
import { readText } from '../io/read.js';
import { writeAtomic } from '../io/write.js';
import { writeRunFile } from '../store/evidence.js';
import { checkOutDir } from '../store/out-dir.js';
import type { Gap } from '../tracker/epic/wording.js';
import type { AuditOptions } from './audit.js';
import { checkIdsIn } from './run/known-rules.js';
import { touchesAny } from './verify/changed.js';
import { commandOf } from './verify/command.js';
import { type EpicOptions, locateEpic, reportToEpic } from './verify/epic.js';
import { SHEET_FILE } from './verify/files.js';
import { readFolder } from './verify/folder.js';
import { type Graded, gradeRun, writeVerdict } from './verify/grade.js';
import { readSimulator } from './verify/ios.js';
import { measureCriteria, type SaveCopy } from './verify/measure.js';
import type { Capture } from './verify/screens.js';
import { captureStills } from './verify/stills.js';
import { type Subject, subjectOf } from './verify/subject.js';
import { captureWeb } from './verify/web.js';

export interface VerifyOptions
  extends Omit<SettingsOptions, 'failOn'>,
    Pick<AuditOptions, 'onProgress' | 'signal' | 'browsers'>,
    EpicOptions {
  /** A file with an epic's Markdown, or the bare block. Without one, the criteria are the epic's. */
  criteria?: string;
  /** Globs. Unless the commit changed a file that matches one, nothing is done. */
  changed?: string | readonly string[];
  /** A folder of `<screen>.png` files, in place of a web app. */
  screenshots?: string;
  /** The app of the `ios` setting, in place of a web app. */
  simulator?: boolean;
  /** Files or folders. Their `screen` steps name screens. */
  journeys?: string | readonly string[];
  /** The run's folder. The default is a new one in `.uxray/runs`. */
  out?: string;
}

export interface VerifyResult extends Graded {
  /** Absolute. Absent when the verdict came before anything was captured. */
  runDir?: string;
  /** Absolute. It holds `<criterion>/<screen>.png`. */
  screenshotDir?: string;
  warnings: string[];
  /** The commit changed none of the files of `changed`. */
  skipped?: true;
  /** Present when the criteria came from a tracker. */
  epic?: EpicOutcome;
}

type Judged = VerifyResult & { gap?: Gap };

type Request = VerifyOptions & { cwd: string; env: Environment };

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
  if (screenshots === undefined) return captureWeb(criteria, settings, request);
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

async function verifyScreens(
  criteria: readonly Criterion[],
  subject: Subject,
  request: Request,
  settings: Settings,
) {
  const { cwd } = request;
  const rules = await prepareAsserts(criteria);
  const captured = await capture(criteria, request, settings);
  // Only pages heed the signal by themselves, and grading may cost money.
  request.signal?.throwIfAborted();
  const { runDir } = captured.audited;
  const hasNoScreen = captured.known.length === 0 && criteria.some(({ screens }) => screens.length === 0);
  const reason = captured.illness ?? (hasNoScreen && 'no screens were found');
  if (reason) {
    const verdict = { decision: 'N/A', reason } as const;
    await writeVerdict(runDir, verdict);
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
  const graded = await gradeRun(runDir, settings, request);
  return { ...graded, runDir, screenshotDir: join(root, epicFolder), gap: gapIn(sheet) };
}

/** Criteria that name a screen which is not there may have been outlived by the app. */
function gapIn({ criteria }: Sheet): Gap | undefined {
  const absent = criteria.flatMap(({ id, looks }) =>
    looks.flatMap(({ screen, absence }) => (absence ? { criterion: id, screen } : [])),
  );
  return absent.length > 0 ? { need: 'update', absent } : undefined;
}

const notApplicable = (reason: string, ...warnings: string[]): VerifyResult => ({
  verdict: { decision: 'N/A', reason },
  warnings,
});

async function judgeText(
  text: string,
  subject: Subject,
  request: Request,
  settings: Settings,
): Promise<Judged> {
  try {
    const { criteria, warnings } = parseCriteria(text);
    if (criteria.length === 0) return { ...notApplicable('missing visual_criteria'), gap: { need: 'add' } };
    const { viewports } = settings;
    return { ...(await verifyScreens(criteria, subject, { ...request, viewports }, settings)), warnings };
  } catch (error) {
    return notApplicable(reasonOf(error));
  }
}

function checkCriteriaSource({ criteria, epic, apply }: Request): void {
  if (criteria === undefined || (epic === undefined && !apply)) return;
  throw new UserError('no-single-criteria', {
    message: `--criteria and ${epic === undefined ? '--apply' : '--epic'} cannot be used together.`,
    next: 'Give --criteria FILE to print a verdict, or --epic N to grade an epic and write to it.',
  });
}

/** Grades an app's screens against visual criteria. What cannot be judged resolves as N/A. */
export async function verify(options: VerifyOptions): Promise<VerifyResult> {
  const request = { ...options, cwd: resolve(options.cwd ?? '.'), env: options.env ?? process.env };
  const { settings: resolved, given } = await resolveSettings({ ...options, failOn: false });
  const viewports = given.has('viewports') ? resolved.viewports : resolved.viewports.slice(0, 1);
  const settings = { ...resolved, viewports };
  checkCriteriaSource(request);
  checkSource(request, settings);
  await checkIdsIn(settings);
  if (options.out) await checkOutDir(resolve(request.cwd, options.out));
  const subject = await subjectOf(request);
  const globs = [options.changed ?? []].flat();
  if (globs.length > 0 && !(await touchesAny(globs, subject.commit, request.cwd))) {
    return { ...notApplicable(`no changed file matches ${globs.join(' or ')}`), skipped: true };
  }

  if (options.criteria !== undefined) {
    const text = await readText(resolve(request.cwd, options.criteria));
    const { gap: _, ...result } = await judgeText(text, subject, request, settings);
    return result;
  }

  const found = await locateEpic(subject.epic, request);
  if ('why' in found) return notApplicable('no parent epic', found.why);
  const { number, body } = found.epic;
  const { gap, ...result } = await judgeText(body, { ...subject, epic: number }, request, settings);
  const command = commandOf({ ...request, epic: number });
  return {
    ...result,
    ...(await reportToEpic(found, { ...result, gap, command, commit: subject.commit }, request)),
  };
}
