// What an audit is asked to do. Its mistakes come to light here, before any server or browser is started.

import { resolve } from 'node:path';
import { resolveSettings, type SettingsOptions } from '../../config/resolve.js';
import type { Environment } from '../../core/environment.js';
import { UserError } from '../../core/errors.js';
import type { Progress } from '../../core/evaluation.js';
import type { Journey } from '../../core/journey.js';
import type { Settings } from '../../core/settings.js';
import { readUrlList } from '../../drivers/sites/targets.js';
import type { BrowserKeeper } from '../../drivers/web/browser-keeper.js';
import { readStorageState } from '../../drivers/web/storage-state.js';
import { checkSelector } from '../../facts/match.js';
import { checkOutDir } from '../../store/out-dir.js';
import type { AuditRequest } from '../../store/progress.js';
import { type Baseline, openBaseline } from '../baseline/source.js';
import { gateOf } from '../baseline/use.js';
import { namesPages } from '../discover/sources.js';
import { checkIdsIn } from '../run/known-rules.js';
import { type JourneyOptions, planWalks, type WalkPlan } from '../walk/plan.js';
import { readSetup } from '../walk/setup.js';
import { findInterrupted, type Interrupted, requestToResume, settingsToResume } from './resume.js';
import { readShare, type Share } from './shards.js';

export interface AuditOptions extends SettingsOptions, JourneyOptions {
  /** A file with one more target on each line. */
  urlsFile?: string;
  /** The run's folder. The default is a new one in `.uxray/runs`. */
  out?: string;
  /** Such as `2/4`: audit this share only, for `merge` to join with the others. */
  shard?: string;
  /** Go on with an interrupted run, if there is one. */
  resume?: boolean;
  onProgress?: (progress: Progress) => void;
  /** Stops the audit, which then rejects with the signal's reason. */
  signal?: AbortSignal;
  /** A browser that outlives the audit, in place of one of its own. */
  browsers?: BrowserKeeper;
}

export interface AuditPlan {
  cwd: string;
  env: Environment;
  settings: Settings;
  request: AuditRequest;
  /** The addresses, files and folders, as typed. */
  inputs: string[];
  walks: WalkPlan[];
  setup?: Journey;
  baseline?: Baseline;
  gate: ReturnType<typeof gateOf>;
  share?: Share;
  interrupted?: Interrupted;
}

async function checkSettings(settings: Settings): Promise<void> {
  await checkIdsIn(settings);
  for (const selector of settings.mask) checkSelector(selector);
  if (settings.storageState) await readStorageState(settings.storageState);
}

function defaultTargetOf({ baseUrl, webServer }: Settings, urlsFile: string | undefined): string {
  const url = baseUrl ?? webServer?.url;
  if (url && !urlsFile) return url;
  throw new UserError('no-target', {
    message: urlsFile ? `${urlsFile} names no page.` : 'There is nothing to audit.',
    next: 'Name an address, an HTML file or a folder, as in "uxray audit http://localhost:3000".',
  });
}

const listOf = (given: string | readonly string[] = []): string[] => [given].flat();

export async function planAudit(targets: string | string[], options: AuditOptions): Promise<AuditPlan> {
  const { env = process.env } = options;
  const cwd = resolve(options.cwd ?? '.');
  const out = options.out ? resolve(cwd, options.out) : undefined;
  const resolved = await resolveSettings(options);
  const asked: AuditRequest = {
    targets: listOf(targets),
    urlsFile: options.urlsFile || undefined,
    journeys: listOf(options.journeys),
    personas: listOf(options.personas),
    faults: listOf(options.faults),
    viewportsNamed: resolved.given.has('viewports'),
    shard: options.shard,
  };
  const say = (text: string) => options.onProgress?.({ kind: 'status', text, lasting: true });
  const interrupted = options.resume ? await findInterrupted(cwd, out, asked, say) : undefined;
  const request = interrupted ? requestToResume(interrupted, asked) : asked;
  const settings = interrupted ? settingsToResume(interrupted, resolved) : resolved.settings;
  const share = request.shard === undefined ? undefined : readShare(request.shard);
  await checkSettings(settings);
  if (out) await checkOutDir(out);
  const baseline = settings.baseline ? await openBaseline(cwd, settings.baseline, options.out) : undefined;
  const gate = gateOf(settings, options, baseline !== undefined);
  const viewports = request.viewportsNamed ? settings.viewports : settings.viewports.slice(0, 1);
  const walks = await planWalks(request, { cwd, env, viewports });
  const setup = settings.setup === undefined ? undefined : await readSetup(settings.setup, { cwd, env });
  const urlsFile = request.urlsFile && resolve(cwd, request.urlsFile);
  const inputs = [...request.targets, ...(urlsFile ? await readUrlList(urlsFile) : [])];
  if (inputs.length + walks.length === 0 && !namesPages(settings))
    inputs.push(defaultTargetOf(settings, urlsFile));
  return { cwd, env, settings, request, inputs, walks, setup, baseline, gate, share, interrupted };
}
