// A run made of pictures that no browser took: files, or the screens of a simulator.
import { nativeContrast } from '../../checks/accessibility/contrast/native-contrast.js';
import type { Examiner, StepReport } from '../../checks/engine/examine.js';
import { CHECKS } from '../../checks/index.js';
import type { Evidence } from '../../core/evidence.js';
import type { Settings } from '../../core/settings.js';
import type { Snapshot } from '../../core/snapshot.js';
import { NATIVE_CHECKS } from '../../drivers/ios/index.js';
import { decodeImage, encodePng } from '../../io/image.js';
import { stepFiles, writeEvidence, writeRunFile } from '../../store/evidence.js';
import { writeRun } from '../../store/run-file.js';
import { createRunDir } from '../../store/runs.js';
import { examineStep } from '../run/examine-step.js';
import { blankStep, createNamer } from '../run/plan-steps.js';
import { publish } from '../run/publish.js';
import { newRun } from '../run/start.js';
import { type Capture, keyOf } from './screens.js';

const PNG_SIGNATURE = Buffer.from('\x89PNG\r\n\x1a\n', 'latin1');

export interface Still {
  name: string;
  url: string;
  /** In any format that can be decoded. */
  image: Uint8Array;
  /** Picture pixels per unit of the snapshot. */
  scale: number;
  snapshot?: Snapshot;
}

export interface Stills {
  stills: Still[];
  known: string[];
  /** A sentence on a screen that is not among them. */
  absenceOf(name: string): string;
}

/** A file that is called `.png` must really be one. */
async function asPng(still: Still) {
  const raster = await decodeImage(still.image, still.url);
  const isPng = PNG_SIGNATURE.equals(still.image.subarray(0, PNG_SIGNATURE.length));
  const size = {
    width: Math.round(raster.width / still.scale),
    height: Math.round(raster.height / still.scale),
  };
  return { ...still, size, png: isPng ? still.image : await encodePng(raster) };
}

export async function captureStills(
  { stills, known, absenceOf }: Stills,
  settings: Settings,
  { cwd, out }: { cwd: string; out?: string },
): Promise<Capture> {
  const pictures = [];
  for (const still of stills) pictures.push(await asPng(still));

  // Stored with the run, so that `uxray evaluate` runs the same checks.
  const fit = stills.some(({ snapshot }) => snapshot) ? [...NATIVE_CHECKS, nativeContrast.id] : [];
  const unfit = CHECKS.filter(({ id }) => !fit.includes(id)).map(({ id }) => [id, 'off'] as const);
  const policy = { checks: { ...settings.checks, ...Object.fromEntries(unfit) }, ignore: settings.ignore };
  const { id, dir: runDir } = await createRunDir({ cwd, out, keepRuns: settings.keepRuns });
  const run = newRun(id, { ...settings, ...policy }, undefined);
  const examiner: Examiner = { checks: CHECKS, policy, date: run.startedAt };
  const reports = new Map<string, StepReport>();
  const nameFor = createNamer();

  for (const { name, url, png, size, scale, snapshot } of pictures) {
    const step = blankStep({ url, route: name }, size, nameFor);
    const path = `screenshots/${step.name}.png`;
    step.outcome = 'seen';
    step.screenshots = [{ path, area: { x: 0, y: 0, w: size.width, h: size.height }, scale }];
    step.files = { snapshot: snapshot && stepFiles(step.name).snapshot };
    const evidence: Evidence = { step, snapshot, answers: {} };
    await writeRunFile(runDir, path, png);
    reports.set(step.name, await examineStep(runDir, evidence, examiner));
    await writeEvidence(runDir, evidence);
    run.steps.push(step);
  }
  run.finishedAt = new Date().toISOString();
  await writeRun(runDir, run);

  return {
    audited: await publish({ run, runDir, reports, examiner }, { failOn: undefined, cwd }),
    known,
    hasStyles: false,
    screenOf(name) {
      const step = run.steps[stills.findIndex((still) => keyOf(still.name) === keyOf(name))];
      return step ? { name, steps: [step] } : { name, absence: absenceOf(name) };
    },
  };
}
