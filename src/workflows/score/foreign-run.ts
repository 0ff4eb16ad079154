// Another tool's run, read for scoring. Nothing that its files name is opened outside its project.
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { groupBy } from '../../core/collections.js';
import { UserError } from '../../core/errors.js';
import type { Finding } from '../../core/finding.js';
import type { Scenario } from '../../core/scores.js';
import type { Policy } from '../../core/settings.js';
import { quote } from '../../core/text.js';
import { readScenario } from '../../formats/journey/scenario.js';
import { foreignAttempt } from '../../formats/satisfaction/foreign-attempt.js';
import { type Project, standingOf } from '../../formats/satisfaction/project.js';
import { previousSatScore, trajectoryFilesIn } from '../../formats/satisfaction/runs.js';
import { readTrajectory, scenarioIdInName, type Trajectory } from '../../formats/satisfaction/trajectory.js';
import { orWarn, type Warn } from '../../formats/satisfaction/warnings.js';
import { isWithin } from '../../io/paths.js';
import { writeAtomic } from '../../io/write.js';
import { isOurRun } from '../../store/runs.js';
import { examineForeign } from '../run/examine-foreign.js';
import { removeLink } from '../run/remove-link.js';
import { type Scorable, unknownScenario } from './conclude.js';

const NO_CONDITIONS =
  'Keyboard reach, zoom, touch and slow networks: every persona is scored from the one recorded run. "uxray audit --journey FILE --persona all" walks as each.';

interface Reading {
  runDir: string;
  project: Project;
  /** The run's files may lie anywhere in here. */
  bounds: string;
  warn: Warn;
}

/** Paths that Windows tools write are read too. */
const pathFrom = (folder: string, typed: string): string => resolve(folder, typed.replaceAll('\\', '/'));

async function boundsOf(runDir: string, { root }: Project): Promise<string> {
  if (isWithin(root, runDir)) return root;
  // A further walk of a run of ours keeps its pictures in that run.
  const around = resolve(runDir, '..', '..');
  return basename(dirname(runDir)) === 'walks' && (await isOurRun(around)) ? around : runDir;
}

async function readTrajectories(
  { runDir, bounds, warn }: Reading,
  only: string | undefined,
): Promise<Trajectory[]> {
  const files = await trajectoryFilesIn(runDir);
  if (files.length === 0) {
    throw new UserError('no-trajectories', {
      message: `No trajectory files in ${runDir}.`,
      next: 'Name another run, or make one with "uxray audit --journey FILE --base-url URL".',
    });
  }
  const read = new Map<string, Trajectory>();
  const problems = new Map<string, string>();
  for (const file of files) {
    const note = (problem: string) => problems.set(scenarioIdInName(file), problem);
    if ((await standingOf(file, bounds)) === 'outside') {
      note(`${file} leads outside the project. It was not scored.`);
      continue;
    }
    const trajectory = await orWarn(readTrajectory(file), note, 'It was not scored.');
    if (trajectory && read.has(trajectory.scenarioId))
      note(`${file} repeats the scenario ${quote(trajectory.scenarioId)}. It was not scored.`);
    else if (trajectory) read.set(trajectory.scenarioId, trajectory);
  }

  const isWanted = ([id]: [string, unknown]) => only === undefined || id === only;
  const trajectories = [...read].filter(isWanted).map(([, trajectory]) => trajectory);
  const warnings = [...problems].filter(isWanted).map(([, problem]) => problem);
  for (const warning of warnings) warn(warning);
  if (trajectories.length > 0) return trajectories;
  if (only !== undefined && warnings.length === 0)
    throw unknownScenario(only, [...read.keys(), ...problems.keys()], runDir);
  throw new UserError('no-trajectories', {
    message: `There is nothing to score in ${runDir}.`,
    reason: warnings.join('\n'),
    next: 'Mend the trajectories, or run the scenarios again.',
  });
}

/** The trajectory with only the screenshots that may be opened, each as a path from the run's folder. */
async function withPictures({ runDir, bounds, warn }: Reading, trajectory: Trajectory): Promise<Trajectory> {
  const find = async (typed: string | undefined) => {
    if (typed === undefined) return undefined;
    const path = pathFrom(runDir, typed);
    const standing = await standingOf(path, bounds);
    if (standing === 'inside') return relative(runDir, path).replaceAll(sep, '/');
    warn(
      `The screenshot ${quote(typed, 200)} ${standing === 'missing' ? 'is missing' : 'lies outside the project, and was not opened'}.`,
    );
    return undefined;
  };
  const steps: Trajectory['steps'] = [];
  for (const step of trajectory.steps)
    steps.push({ ...step, before: await find(step.before), after: await find(step.after) });
  return { ...trajectory, steps };
}

async function scenarioFileOf({ project, warn }: Reading, { scenarioId, scenarioFile = '' }: Trajectory) {
  const named = /\.md$/i.test(scenarioFile) ? [pathFrom(project.root, scenarioFile)] : [];
  for (const path of [...named, join(project.satDir, 'scenarios', `${scenarioId}.md`)]) {
    if ((await standingOf(path, project.root)) !== 'inside') continue;
    return orWarn(readScenario(path), warn, 'The scenario was scored without it.');
  }
  warn(`The project has no scenario file for ${quote(scenarioId)}. It was scored without one.`);
  return undefined;
}

/** Standing faults of a screen do not count, and failures are judged from their reasons. */
const isRunInto = ({ category, checkId }: Finding): boolean =>
  ['flow', 'console', 'state'].includes(category) && checkId !== 'step-failed';

function examine(runDir: string, { steps }: Trajectory, policy: Policy) {
  const foreignSteps = steps.map(({ number, text, status, reason, before, after, summary }) => ({
    index: number,
    action: text,
    target: text,
    outcome: status,
    error: reason,
    screenshot: after && join(runDir, after),
    screenshotBefore: before && join(runDir, before),
    summary,
  }));
  return examineForeign(foreignSteps, policy);
}

/** Each gap once, followed by the steps of every scenario that have it. */
function joinGaps(gaps: readonly { id: string; note: string }[]): string[] {
  const parted = gaps.map(({ id, note }) => {
    const [, steps, sentence = note] = /^(Steps? [^:]+): (.*)/s.exec(note) ?? [];
    return { sentence, places: steps ? [`${id} ${steps.toLowerCase()}`] : [] };
  });
  return Array.from(
    groupBy(parted, ({ sentence }) => sentence),
    ([sentence, same]) => {
      const places = same.flatMap((gap) => gap.places);
      return places.length > 0 ? `${sentence.replace(/\.$/, '')} (${places.join('; ')}).` : sentence;
    },
  );
}

async function writeInto(runDir: string, file: string, text: string): Promise<void> {
  const path = join(runDir, file);
  await removeLink(path);
  await writeAtomic(path, text);
}

export async function scorableForeign(
  runDir: string,
  project: Project,
  { only, policy }: { only?: string; policy: Policy },
): Promise<Scorable> {
  const warnings: string[] = [];
  const reading: Reading = {
    runDir,
    project,
    bounds: await boundsOf(runDir, project),
    warn: (warning) => warnings.push(warning),
  };
  const scenarios: Scenario[] = [];
  const gaps: { id: string; note: string }[] = [];
  for (const stored of await readTrajectories(reading, only)) {
    const trajectory = await withPictures(reading, stored);
    const file = await scenarioFileOf(reading, trajectory);
    const examined = await examine(runDir, trajectory, policy);
    const attempt = foreignAttempt(trajectory, {
      promises: file?.expected ?? [],
      findings: examined.findings.filter(isRunInto),
    });
    scenarios.push({
      id: trajectory.scenarioId,
      title: file?.title ?? trajectory.scenarioId,
      attempts: [attempt],
      brief: file,
    });
    gaps.push(...examined.notJudged.map((note) => ({ id: trajectory.scenarioId, note })));
    warnings.push(...examined.warnings);
  }
  const write = (file: string, text: string) => writeInto(runDir, file, text);
  return {
    runDir,
    scenarios,
    walkers: [],
    previous: await previousSatScore(runDir, reading.warn),
    notJudged: [NO_CONDITIONS, ...joinGaps(gaps)],
    warnings,
    write,
  };
}
