// `uxray diff`: what changed between two things, each stored, live, a trace or a picture.

import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { resolveSettings, type SettingsOptions } from '../config/resolve.js';
import { uniqueBy } from '../core/collections.js';
import { UserError } from '../core/errors.js';
import type { AuditResult, Progress } from '../core/evaluation.js';
import { formatSize } from '../core/geometry.js';
import type { PictureDiff } from '../core/image-change.js';
import { webBaseOf } from '../core/settings.js';
import { gatedSeverityOf, type TraceDiff } from '../core/signals.js';
import { readInput } from '../drivers/sites/input.js';
import { checkOutDir } from '../store/out-dir.js';
import { NAMED_PAGES_ONLY } from './audit/named-pages.js';
import { type AuditOptions, auditFor } from './audit.js';
import {
  type Baseline,
  checkPages,
  type Located,
  locateBaseline,
  readBaseline,
  refuseOverwriting,
} from './baseline/source.js';
import { withCleanup } from './cleanup.js';
import { diffPictures } from './diff/images.js';
import { diffStored } from './diff/stored.js';
import { diffTraces, isTrace } from './diff/traces.js';
import { gateOver } from './run/gate.js';

export interface DiffOptions
  extends Omit<SettingsOptions, 'baseline' | 'newOnly'>,
    Pick<AuditOptions, 'signal' | 'browsers'> {
  /** The folder for the resulting run or the marked pictures; for two traces, a JSON file. */
  out?: string;
  onProgress?: (progress: Progress) => void;
}

export type DiffResult =
  | ({ kind: 'pages' } & AuditResult)
  | ({ kind: 'pictures' } & PictureDiff & Pick<AuditResult, 'gate'>)
  | ({ kind: 'traces' } & TraceDiff & Pick<AuditResult, 'gate'>);

type Side = { typed: string } & (Located | { kind: 'picture' | 'trace' | 'live' });

const KIND_NAMES = {
  accepted: 'a baseline',
  run: 'a run',
  picture: 'a picture',
  trace: 'a trace',
  live: 'a page',
};

async function sideOf(typed: string, cwd: string, baseUrl: string | undefined): Promise<Side> {
  const input = await readInput(typed, { cwd, baseUrl });
  if (typed.trim()) {
    if (!/^https?:/i.test(typed) && /\.(png|jpe?g|webp)$/i.test(typed)) return { typed, kind: 'picture' };
    const located = await locateBaseline(cwd, typed);
    if (located) return { typed, ...located };
    if (await isTrace(resolve(cwd, typed))) return { typed, kind: 'trace' };
  }
  if (input.kind !== 'bad') return { typed, kind: 'live' };
  throw new UserError('no-diff-side', {
    message: `Cannot compare "${typed}".`,
    reason: input.note,
    next: 'Name a run, a baseline, an address, an HTML file or folder, a trace or a PNG.',
  });
}

function mismatch(before: Side, after: Side): UserError {
  return new UserError('diff-mismatch', {
    message: `${before.typed} is ${KIND_NAMES[before.kind]} and ${after.typed} is ${KIND_NAMES[after.kind]}.`,
    next: 'Compare a picture with a picture, and a trace with a trace. Runs, baselines and pages mix freely.',
  });
}

/** A live page is opened as the stored side was, unless the settings say otherwise. */
async function captureOptions(options: DiffOptions, stored: Baseline | undefined): Promise<DiffOptions> {
  if (!stored?.pages[0]) return options;
  const { given } = await resolveSettings(options);
  const { colorScheme, locale, deviceScale, mask } = stored.pages[0].conditions;
  const viewports = uniqueBy(
    stored.pages.map(({ viewport }) => viewport),
    formatSize,
  );
  const inherited = Object.entries({ viewports, colorScheme, locale, deviceScale, mask });
  return {
    ...options,
    ...Object.fromEntries(inherited.filter(([key]) => !(given as ReadonlySet<string>).has(key))),
  };
}

async function captureBefore(typed: string, options: DiffOptions, out: string): Promise<Baseline> {
  const { run } = await auditFor({ changesOnly: true }, typed, { ...options, ...NAMED_PAGES_ONLY, out });
  const { url, blocker } = run.steps.find((step) => step.blocker) ?? {};
  if (blocker)
    throw new UserError('before-not-seen', {
      message: `Cannot compare with ${url}.`,
      reason: blocker.note,
      next: blocker.next,
    });
  return { ...(await readBaseline({ kind: 'run', dir: out, name: typed })), name: typed };
}

async function diffPages(before: Side, after: Side, options: DiffOptions): Promise<AuditResult> {
  const out = options.out && resolve(options.cwd ?? '.', options.out);
  const read = async (side: Side) => {
    if (!('dir' in side)) return undefined;
    if (out) await refuseOverwriting(side, out);
    return readBaseline(side);
  };
  const [storedBefore, storedAfter] = [await read(before), await read(after)];
  if (out) await checkOutDir(out);
  if (storedAfter && !storedBefore) await checkPages(storedAfter, storedAfter.pages);
  const capture =
    storedBefore && storedAfter ? options : await captureOptions(options, storedBefore ?? storedAfter);

  return withCleanup(async (defer) => {
    let source = storedBefore;
    if (!source) {
      const scratch = await mkdtemp(join(tmpdir(), 'uxray-diff-'));
      defer(() => rm(scratch, { recursive: true, force: true }));
      source = await captureBefore(before.typed, capture, scratch);
    }
    // No other check runs, so what the earlier side found is neither known nor fixed.
    const baseline = { ...source, pages: source.pages.map((page) => ({ ...page, findings: [] })) };
    if (!storedAfter)
      return auditFor({ changesOnly: true, baseline }, after.typed, { ...capture, ...NAMED_PAGES_ONLY });
    const offline = { ...options, ...NAMED_PAGES_ONLY, headers: false } as const;
    return diffStored(baseline, storedAfter, (await resolveSettings(offline)).settings, offline);
  });
}

export async function diff(
  typedBefore: string,
  typedAfter: string,
  options: DiffOptions = {},
): Promise<DiffResult> {
  const cwd = resolve(options.cwd ?? '.');
  const { settings } = await resolveSettings({ ...options, headers: false });
  const { failOn, noiseFloor: floor } = settings;
  const baseUrl = webBaseOf(settings);
  const [before, after] = [await sideOf(typedBefore, cwd, baseUrl), await sideOf(typedAfter, cwd, baseUrl)];
  const kinds = [before.kind, after.kind];
  const comparing = { cwd, env: options.env, floor, out: options.out, judging: settings };

  if (kinds.includes('picture')) {
    if (before.kind !== after.kind) throw mismatch(before, after);
    const compared = await diffPictures(typedBefore, typedAfter, comparing);
    return { kind: 'pictures', ...compared, gate: gateOver(compared.findings, failOn) };
  }
  if (kinds.includes('trace')) {
    // A run of journeys has a trace too.
    if (!kinds.every((kind) => kind === 'trace' || kind === 'run')) throw mismatch(before, after);
    const pathOf = (side: Side) => ('dir' in side ? side.dir : side.typed);
    const compared = await diffTraces(pathOf(before), pathOf(after), comparing);
    const findings = compared.signals.map((signal) => ({
      ...signal,
      severity: gatedSeverityOf(signal, settings.failOnModel),
    }));
    return { kind: 'traces', ...compared, findings, gate: gateOver(findings, failOn) };
  }
  return { kind: 'pages', ...(await diffPages(before, after, options)) };
}
