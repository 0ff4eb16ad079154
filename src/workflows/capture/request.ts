// Reads what the caller asked of a capture. Nothing here touches the disk but to read.
import { isAbsolute, join, relative, resolve, sep } from 'node:path';
import { resolveSettings, type SettingsOptions } from '../../config/resolve.js';
import { pathFrom } from '../../config/spellings.js';
import { UserError } from '../../core/errors.js';
import type { Size } from '../../core/geometry.js';
import type { Settings } from '../../core/settings.js';
import { quote } from '../../core/text.js';
import type { BrowserKeeper } from '../../drivers/web/browser-keeper.js';
import { checkSelector } from '../../facts/match.js';
import { iterationDir, SPECIFICATIONS, taskOfPage, verificationDir } from '../../formats/capture/layout.js';
import { type Credentials, readCredentials } from '../../formats/capture/login-variables.js';
import { CaptureBlocked, stage } from '../../formats/capture/summary.js';
import { DEFAULT_MAX_DIFF_RATIO } from '../../formats/capture/tripwire.js';

const DEFAULT_VIEWPORT = { width: 1280, height: 1080 };

export interface CaptureOptions extends Omit<SettingsOptions, 'viewports'> {
  /** The iteration folder itself, in place of `task` and `iteration`. */
  out?: string;
  /** The default is a slug of the page. */
  task?: string;
  /** The default is the next unused number. */
  iteration?: number | string;
  /** The default is 1280x1080. */
  viewport?: string | Size;
  /** The design frame's width, for a viewport 1080 high. */
  width?: number | string;
  /** CSS for a component that must be there. */
  target?: string;
  /** A design export that must be there: a PNG, or `true` for figma-expected.png. */
  reference?: string | boolean;
  /** Compare the screenshot with a PNG, or with `true` with the reference. */
  tripwire?: string | boolean;
  /** From 0 to 1. The default is 0.05. */
  maxDiffRatio?: number | string;
  /** The permission to fill a sign-in form. */
  login?: boolean;
  /** The name of this capture in the summary. */
  session?: string;
  /** Stops the capture, which then rejects with the signal's reason. */
  signal?: AbortSignal;
  /** A browser that outlives the capture, in place of one of its own. */
  browsers?: BrowserKeeper;
}

export interface CaptureRequest extends Pick<CaptureOptions, 'signal' | 'browsers'> {
  url: string;
  settings: Settings;
  viewport: Size;
  target: string | undefined;
  /** An iteration folder, or the folder of a task whose next iteration is wanted. */
  place: { dir: string } | { nextIn: string };
  /** Without a path, it is looked for. `shared` asks for a copy where the task's reviewers look. */
  reference: { path: string | undefined; required: boolean; shared: boolean } | undefined;
  tripwire: { maxDiffRatio: number } | undefined;
  /** Present when the caller permits a login. */
  credentials: Credentials | undefined;
}

const refusal = (message: string, next: string) => new UserError('usage', { message, next });

function fullUrl(url: string | undefined): string {
  if (url && /^\s*(https?|file):\/\//i.test(url) && URL.canParse(url)) return url;
  const problem = url?.trim() ? `${quote(url, 200)} is not a full URL.` : 'No URL was given.';
  throw refusal(
    problem,
    'Give the address of a page that is being served, such as http://localhost:3000/cart.',
  );
}

function placeOf(
  url: string,
  cwd: string,
  { out, task, iteration }: CaptureOptions,
): CaptureRequest['place'] {
  if (out !== undefined) {
    if (task !== undefined || iteration !== undefined) {
      throw refusal(
        '--out names the iteration folder itself.',
        'Leave out either it, or --task and --iteration.',
      );
    }
    if (!out.trim()) throw refusal('--out is empty.', 'Name a folder.');
    return { dir: pathFrom(cwd, out) };
  }
  const verification = verificationDir(cwd, task ?? taskOfPage(url));
  if (iteration === undefined) return { nextIn: verification };
  if (!/^0*[1-9]\d{0,8}$/.test(String(iteration))) {
    throw refusal(`--iteration cannot be ${quote(String(iteration))}.`, 'Give a whole number from 1.');
  }
  return { dir: iterationDir(verification, Number(iteration)) };
}

function referenceOf(cwd: string, { reference, tripwire, out }: CaptureOptions): CaptureRequest['reference'] {
  if (!reference && !tripwire) return undefined;
  const [path, other = path] = [reference, tripwire].flatMap((given) =>
    typeof given === 'string' ? pathFrom(cwd, given) : [],
  );
  if (path !== other) throw refusal('--reference and --tripwire name different files.', 'Name the PNG once.');
  return { path, required: Boolean(reference), shared: typeof reference === 'string' && out === undefined };
}

function tripwireOf({
  tripwire,
  maxDiffRatio = DEFAULT_MAX_DIFF_RATIO,
}: CaptureOptions): CaptureRequest['tripwire'] {
  const ratio = String(maxDiffRatio).trim() ? Number(maxDiffRatio) : Number.NaN;
  if (ratio >= 0 && ratio <= 1) return tripwire ? { maxDiffRatio: ratio } : undefined;
  throw refusal(
    `--max-diff-ratio cannot be ${quote(String(maxDiffRatio))}.`,
    'Give a number from 0 to 1, such as 0.05.',
  );
}

/** The viewports of the config file are for audits, so one is always given here. */
function viewportOf({ viewport, width }: CaptureOptions): string | Size {
  if (width === undefined) return viewport ?? DEFAULT_VIEWPORT;
  if (viewport !== undefined) throw refusal('--viewport and --width were both given.', 'Leave one out.');
  if (/^\d+(px)?$/.test(String(width))) return `${width}x${DEFAULT_VIEWPORT.height}`;
  throw refusal(`--width cannot be ${quote(String(width))}.`, 'Give whole pixels, such as 1440.');
}

async function browserSettingsOf(options: CaptureOptions): Promise<{ settings: Settings; viewport: Size }> {
  const { settings } = await resolveSettings({ ...options, viewports: viewportOf(options) });
  const [viewport = DEFAULT_VIEWPORT, ...more] = settings.viewports;
  if (more.length > 0) throw refusal('A capture has one viewport.', 'Run it once for each.');
  for (const selector of settings.mask) checkSelector(selector);
  return { settings, viewport };
}

function refuseExposedState(cwd: string, { storageState }: Settings): void {
  if (storageState === undefined) return;
  const path = relative(join(cwd, SPECIFICATIONS), storageState);
  if (isAbsolute(path) || path.startsWith(`..${sep}`)) return;
  throw new CaptureBlocked(
    'auth',
    `${storageState} is a secret, and ${SPECIFICATIONS}/ is shared with reviewers. Move it out and run again.`,
  );
}

/** Bad input is the blocker of the stage that it would stop. */
export async function readRequest(
  given: string | undefined,
  options: CaptureOptions,
): Promise<CaptureRequest> {
  const cwd = resolve(options.cwd ?? '.');
  const { target, login, signal, browsers, env = process.env } = options;
  const url = await stage('missing_url', () => fullUrl(given));
  const { settings, viewport } = await stage('open_failed', () => browserSettingsOf(options));
  refuseExposedState(cwd, settings);
  if (target !== undefined) await stage('target_missing', () => checkSelector(target));
  return {
    url,
    settings,
    viewport,
    target,
    signal,
    browsers,
    place: await stage('incomplete_artifacts', () => placeOf(url, cwd, options)),
    reference: await stage('reference_missing', () => referenceOf(cwd, options)),
    tripwire: await stage('incomplete_artifacts', () => tripwireOf(options)),
    credentials: login ? await stage('auth', () => readCredentials(cwd, env)) : undefined,
  };
}
