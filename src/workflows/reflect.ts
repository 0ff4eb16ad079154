import { lstat } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { resolveSettings, type SettingsOptions } from '../config/resolve.js';
import { UserError } from '../core/errors.js';
import type { ReflectResult } from '../core/signals.js';
import { checkReplaceable, REPORT_FILE, reportOf, writeReport } from '../formats/signals/report.js';
import { wayFrom } from '../io/paths.js';
import { kindOfPath } from '../io/read.js';
import { claimFile } from '../store/ledger.js';
import { isOfModel, judgeReflection } from './judge/judged-reflect.js';
import { againstBaseline } from './reflect/against-baseline.js';
import { namedTrace, type TraceChoice, traceMeant } from './reflect/find-trace.js';
import { analyseForeign } from './reflect/foreign-trace.js';
import { openTrace } from './reflect/open-trace.js';
import { analyseOwn, originOf, otherTracesOf } from './reflect/own-trace.js';
import { gateOverSignals } from './run/gate.js';
import { checkIdsIn } from './run/known-rules.js';
import { policyOver } from './run/stored-policy.js';

export interface ReflectOptions extends SettingsOptions, TraceChoice {
  /** The report's file. The default is `signal-report.yaml` beside the trace. */
  out?: string;
  /** An earlier trace whose screenshots were promoted. The setting of this name, which is for audits, is not read. */
  baseline?: string | false;
}

async function reportPathOf(tracePath: string, out: string | undefined, cwd: string): Promise<string> {
  if (out) return resolve(cwd, out);
  const path = join(dirname(tracePath), REPORT_FILE);
  // The folder may come from anyone, and a write would follow the link.
  if (!(await lstat(path).catch(() => undefined))?.isSymbolicLink()) return path;
  throw new UserError('file-in-the-way', {
    message: `${path} is a link, so it is not replaced.`,
    next: 'Remove it, or name a file with --out.',
  });
}

/** Writes a journey's signal report. `name` is a trace, its folder, or a run's folder or id; the default is the newest. */
export async function reflect(name?: string, options: ReflectOptions = {}): Promise<ReflectResult> {
  const cwd = resolve(options.cwd ?? '.');
  // Nothing is requested here, so the secrets that the config's headers name need not be set.
  const { settings, given } = await resolveSettings({ ...options, headers: false });
  await checkIdsIn(settings);

  const tracePath = await traceMeant(name, options);
  const current = await openTrace(tracePath, cwd);
  const { trace, warnings } = current;
  const reportPath = await reportPathOf(tracePath, options.out, cwd);
  await checkReplaceable(reportPath);

  const origin = await originOf(trace, tracePath);
  const { failOnModel, noiseFloor } = settings;
  const policy = policyOver(origin?.run.settings ?? settings, { settings, given });
  const compared =
    typeof options.baseline !== 'string'
      ? undefined
      : await againstBaseline(current, options.baseline, { ...settings, ...policy }, { ...options, cwd });
  const analysis = origin
    ? await analyseOwn(origin)
    : await analyseForeign(trace, tracePath, { policy, cwd });
  const signals = [...analysis.signals, ...(compared?.signals ?? [])];
  const out = options.out && reportPath;
  const baseline = options.baseline && (await namedTrace(options.baseline, cwd));
  const rerun = { command: 'reflect', trace: basename(tracePath), out, baseline, noiseFloor };
  const judged = await judgeReflection(
    { trace, tracePath, origin, analysis: { ...analysis, signals }, policy, rerun },
    { settings, cwd, env: options.env },
  );
  const gated = judged.signals.filter((signal) => failOnModel || !isOfModel(signal));
  const report = reportOf(trace.id, judged, new Date().toISOString());
  // On record, it goes when the next run replaces this one, and cannot pass for that run's report.
  if (origin && !options.out && !(await kindOfPath(reportPath)))
    await claimFile(origin.runDir, wayFrom(origin.runDir, reportPath));
  await writeReport(reportPath, report);

  return {
    report,
    reportPath,
    trace: {
      path: tracePath,
      session: trace.session,
      stepCount: trace.steps.length,
      durationMs: trace.summary.duration_ms,
    },
    run: origin && { dir: origin.runDir, otherTraces: otherTracesOf(origin) },
    comparison: compared?.meta,
    judge: judged.judge,
    warnings: [...new Set([...warnings, ...analysis.warnings, ...(compared?.warnings ?? [])])],
    gate: gateOverSignals(gated, settings),
  };
}
