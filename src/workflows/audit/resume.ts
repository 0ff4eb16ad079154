// Takes up a run that was interrupted.
import { isDeepStrictEqual } from 'node:util';
import type { ResolvedSettings } from '../../config/resolve.js';
import { UserError } from '../../core/errors.js';
import type { Run } from '../../core/run.js';
import { type Settings, settingsSchema } from '../../core/settings.js';
import { redactPatterns } from '../../drivers/web/secrets.js';
import { packageVersion } from '../../io/package.js';
import { removeDrafts } from '../../store/ledger.js';
import { takeOutDir } from '../../store/out-dir.js';
import {
  type AuditRequest,
  type Done,
  type Found,
  hasProgress,
  readDone,
  readFound,
  readRequest,
} from '../../store/progress.js';
import { readRun } from '../../store/run-file.js';
import { storedRuns } from '../../store/runs.js';
import { writerOf } from '../../store/writer.js';
import { differingSettings, withoutSecrets } from '../run/start.js';

export interface Interrupted {
  dir: string;
  run: Run;
  request: AuditRequest;
  found?: Found;
}

/** A run keeps no secret, and no code is run on its word, so these have to be given again. */
const NOT_KEPT = new Set<string>([
  'browser',
  'connect',
  'customChecks',
  'headers',
  'mocks',
  'storageState',
  'webServer',
] satisfies (keyof Settings)[]);
const WITHHELD = '[withheld]';

/** The request as a run may keep it. */
export const storable = (request: AuditRequest): AuditRequest => ({
  ...request,
  targets: request.targets.map((target) =>
    /\/\/[^/?#]*@/.test(target) || redactPatterns(target) !== target ? WITHHELD : target,
  ),
});

const namesNothing = ({ targets, urlsFile, journeys }: AuditRequest): boolean =>
  targets.length + journeys.length === 0 && urlsFile === undefined;

const isSame = (a: AuditRequest, b: AuditRequest): boolean =>
  isDeepStrictEqual(JSON.parse(JSON.stringify(a)), JSON.parse(JSON.stringify(b)));

const fits = (asked: AuditRequest, stored: AuditRequest): boolean =>
  namesNothing(asked) ? !asked.shard || asked.shard === stored.shard : isSame(storable(asked), stored);

async function openInterrupted(dir: string): Promise<Interrupted | undefined> {
  if (!(await hasProgress(dir))) return undefined;
  return { dir, run: await readRun(dir), request: await readRequest(dir), found: await readFound(dir) };
}

/** The interrupted run in `out`, or else the newest one that was asked for the same. */
export async function findInterrupted(
  cwd: string,
  out: string | undefined,
  asked: AuditRequest,
  say: (text: string) => void,
): Promise<Interrupted | undefined> {
  if (out) {
    const found = await openInterrupted(out);
    if (!found || fits(asked, found.request)) return found;
    if (found.run.finishedAt) return undefined;
    throw new UserError('resume-mismatch', {
      message: `The interrupted run in ${out} was asked to audit something else.`,
      next: 'Repeat its command with --resume, or leave --resume out to replace that run.',
    });
  }
  for (const [age, dir] of (await storedRuns(cwd)).entries()) {
    const found = await openInterrupted(dir).catch(() => undefined);
    if (!found || !fits(asked, found.request)) continue;
    // One that ended with pages missing has been given up by whoever ran another since.
    if (found.run.finishedAt && age > 0) continue;
    const writer = await writerOf(dir);
    if (!writer) return found;
    say(
      writer.onThisHost
        ? `Not resuming ${dir}: another uxray (process ${writer.pid}) is writing to it`
        : `Not resuming ${dir}: a uxray on another host or container may still be writing to it. If that has ended, add --out "${dir}"`,
    );
  }
  return undefined;
}

/** What to audit: a command that names nothing goes on with what the run was asked. */
export function requestToResume({ dir, request }: Interrupted, asked: AuditRequest): AuditRequest {
  if (!namesNothing(asked)) return asked;
  if (!request.targets.includes(WITHHELD)) return request;
  throw new UserError('resume-mismatch', {
    message: `An address of the run in ${dir} holds a secret, which the run did not keep.`,
    next: 'Repeat its whole command with --resume.',
  });
}

/** The run's own settings where none are given. Its pages must all be seen in the same way. */
export function settingsToResume({ dir, run }: Interrupted, { settings, given }: ResolvedSettings): Settings {
  if (run.tool.uxray !== packageVersion()) {
    throw new UserError('resume-mismatch', {
      message: `The interrupted run in ${dir} was begun by uxray ${run.tool.uxray}, and this is ${packageVersion()}.`,
      next: 'Finish it with that version, or leave --resume out to start again.',
    });
  }
  const kept = settingsSchema.keyof().options.filter((key) => !given.has(key) && !NOT_KEPT.has(key));
  const resumed = settingsSchema.parse({
    ...settings,
    ...Object.fromEntries(kept.map((key) => [key, run.settings[key]])),
  });
  const differing = differingSettings(run.settings, withoutSecrets(resumed));
  if (differing.length > 0) {
    throw new UserError('resume-mismatch', {
      message: `The interrupted run in ${dir} had other settings: ${differing.join(', ')}.`,
      next: 'Give it the same ones, or leave --resume out to start again.',
    });
  }
  return resumed;
}

/** Takes the run's folder, and resolves with what is finished there. */
export async function reopen({ dir }: Interrupted): Promise<Map<string, Done>> {
  await takeOutDir(dir);
  await removeDrafts(dir);
  return readDone(dir);
}

/** An error that ends a run midway leaves its finished pages, and says so. */
export function withResumeAdvice(error: unknown, runDir: string): unknown {
  if (!(error instanceof UserError) || error.code !== 'unwritable') return error;
  const { code, message, reason, next, cause } = error;
  const advice = `The finished pages are kept in ${runDir}: add --resume to go on from there.`;
  return new UserError(code, { message, reason, next: `${next} ${advice}`, cause });
}
