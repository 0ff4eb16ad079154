// Compares two stored sides without a browser. The result is a run of its own, so neither side is altered.
import { resolve } from 'node:path';
import type { SettingsOptions } from '../../config/input.js';
import type { Place } from '../../core/baseline.js';
import type { AuditResult } from '../../core/evaluation.js';
import type { Step } from '../../core/run.js';
import type { Settings } from '../../core/settings.js';
import { copyPageFiles, stemFor } from '../../store/baseline-pages.js';
import { readEvidence, stepFiles, writeEvidence, writeRunFile } from '../../store/evidence.js';
import { writeRun } from '../../store/run-file.js';
import { createRunDir } from '../../store/runs.js';
import { copyBaseline } from '../../store/used-baseline.js';
import { type Baseline, checkPages } from '../baseline/source.js';
import { asSamePage, choosePages, recordPairs } from '../baseline/use.js';
import { evaluateRun } from '../evaluate/own-run.js';
import { blankStep } from '../run/plan-steps.js';
import { newRun } from '../run/start.js';

/** Other answers name files that stay behind. */
const isAboutCause = ([key]: [string, unknown]): boolean => /^(declaration|component) /.test(key);

async function copyAsStep(
  runDir: string,
  from: string,
  page: Baseline['pages'][number],
  name: string,
): Promise<Step> {
  const { origin, route, viewport } = page;
  const { snapshot, screenshots } = await copyPageFiles(from, page, `after/${name}`, (path, data) =>
    writeRunFile(runDir, path, data),
  );
  const { events } = stepFiles(name);
  const step: Step = {
    ...blankStep({ url: origin?.url ?? route, route }, viewport, () => name),
    ...(origin && { index: origin.index, action: origin.action, play: origin.play, notSeen: origin.notSeen }),
    outcome: 'seen',
    screenshots,
    files: { snapshot, events },
  };
  const stored = origin && (await readEvidence(from, { ...origin, files: { events: origin.files.events } }));
  await writeEvidence(runDir, {
    step,
    answers: Object.fromEntries(Object.entries(stored?.answers ?? {}).filter(isAboutCause)),
  });
  return step;
}

export async function diffStored(
  earlier: Baseline,
  after: Baseline,
  settings: Settings,
  options: SettingsOptions & { out?: string },
): Promise<AuditResult> {
  const before = asSamePage(earlier, after.pages);
  const wanted = await choosePages(before, after.pages);
  await checkPages(after, after.pages);
  const { id, dir: runDir } = await createRunDir({
    cwd: resolve(options.cwd ?? '.'),
    out: options.out,
    keepRuns: settings.keepRuns,
    spare: [before.dir, after.dir],
  });

  const blocked = after.run?.steps.filter(({ outcome }) => outcome === 'blocked') ?? [];
  const taken = new Set(blocked.map(({ name }) => name));
  const places = new Map<string, Place>();
  const steps: Step[] = [];
  for (const page of after.pages) {
    const name = stemFor(page, taken);
    places.set(name, page);
    steps.push(await copyAsStep(runDir, after.dir, page, name));
  }
  await recordPairs(runDir, await copyBaseline(runDir, before, wanted), places);

  const { browser, platform = process.platform, ...looks } = after.pages[0]?.conditions ?? {};
  const run = newRun(id, settings, browser);
  await writeRun(runDir, {
    ...run,
    finishedAt: run.startedAt,
    tool: { ...run.tool, platform },
    settings: { ...run.settings, ...looks },
    changesOnly: true,
    steps: [...steps, ...blocked.map((step) => ({ ...step, screenshots: [], screenshotsBefore: undefined }))],
  });
  return evaluateRun(runDir, { ...options, baseline: undefined });
}
