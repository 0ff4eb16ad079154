// Writes journey-trace.yaml for each walk of a run.
import { copyFile, link, mkdir, rm } from 'node:fs/promises';
import { dirname, join, posix, resolve } from 'node:path';
import type { Run, Step } from '../../core/run.js';
import { stepsOfWalk, walkFolder } from '../../core/walk-folder.js';
import { consoleLinesOf } from '../../formats/signals/console.js';
import { TRACE_FILE, type TraceStep, toYamlText } from '../../formats/signals/trace.js';
import { mainPictureOf, stemOf, traceOf, traceStepOf } from '../../formats/signals/walk-trace.js';
import { repositoryOf, wayFrom } from '../../io/paths.js';
import { kindOfPath } from '../../io/read.js';
import { writeError } from '../../io/write.js';
import { readEvidence, writeRunFile } from '../../store/evidence.js';
import { claimFile } from '../../store/ledger.js';

interface Place {
  runDir: string;
  /** The trace's folder, from `runDir`. */
  folder: string;
  repository: string | undefined;
}

/**
 * Gives a file of the run a second name beside the trace, where readers of a signal report look for it.
 * Returns its path as the trace states it, or '' when there is no such file.
 */
async function besideTrace(
  { runDir, folder, repository }: Place,
  file: string | undefined,
  name: string,
): Promise<string> {
  if (!file || !(await kindOfPath(join(runDir, file)))) return '';
  const [source, path] = [join(runDir, file), await claimFile(runDir, posix.join(folder, name))];
  try {
    await mkdir(dirname(path), { recursive: true });
    await rm(path, { force: true });
    await link(source, path).catch(() => copyFile(source, path));
  } catch (error) {
    throw writeError(path, error);
  }
  return repository ? wayFrom(repository, path) : name;
}

async function writeStep(place: Place, step: Step): Promise<TraceStep> {
  const { runDir, repository } = place;
  const { aria, events } = step.files;
  // The run itself reports a step whose files are damaged.
  const evidence = await readEvidence(runDir, { ...step, files: { events } }).catch(() => undefined);
  return traceStepOf(step, {
    screenshot: await besideTrace(place, mainPictureOf(step)?.path, `${stemOf(step)}.png`),
    snapshot:
      repository && aria
        ? wayFrom(repository, join(runDir, aria))
        : await besideTrace(place, aria, `${stemOf(step)}.md`),
    console: consoleLinesOf(evidence?.console ?? []),
  });
}

/** Paths start from the root of the repository that holds the run, or else lie beside the trace. */
export async function publishTraces({
  runDir: dir,
  run,
  cwd,
}: {
  runDir: string;
  run: Run;
  cwd: string;
}): Promise<void> {
  const runDir = resolve(cwd, dir);
  const repository = await repositoryOf(runDir);
  for (const walk of run.walks ?? []) {
    const place = { runDir, folder: walkFolder(run, walk), repository };
    const walked = stepsOfWalk(run, walk);
    if (!walked[0]) continue;
    const steps: TraceStep[] = [];
    for (const step of walked) steps.push(await writeStep(place, step));
    await writeRunFile(
      runDir,
      posix.join(place.folder, TRACE_FILE),
      toYamlText(traceOf(run, walk, walked[0].url, steps)),
    );
  }
}
