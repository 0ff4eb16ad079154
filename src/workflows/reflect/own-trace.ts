// The signals of a trace that uxray wrote: its run's findings, as far as they belong to that walk.

import { basename, dirname, join, posix } from 'node:path';
import { z } from 'zod';
import type { Occurrence } from '../../core/finding.js';
import { gapSchema, type Run, type Step } from '../../core/run.js';
import type { Signal } from '../../core/signals.js';
import { quote } from '../../core/text.js';
import { isRunnerIssue, type Walk, withCandidates } from '../../core/walk.js';
import { openingOf, stepsOfWalk, walkFolder } from '../../core/walk-folder.js';
import { describeGap, NEEDS_EYES, UNREAD_DETAIL } from '../../formats/signals/gaps.js';
import { locate } from '../../formats/signals/project.js';
import type { Analysis } from '../../formats/signals/report.js';
import { signalOf } from '../../formats/signals/signals.js';
import { TRACE_FILE, type Trace } from '../../formats/signals/trace.js';
import { mainPictureOf, stemOf, traceIdOf } from '../../formats/signals/walk-trace.js';
import { readEvaluationPart } from '../../store/evaluation.js';
import { readFindings } from '../../store/findings.js';
import { readRun } from '../../store/run-file.js';
import { isOurRun } from '../../store/runs.js';

const judgeSchema = z.object({ judge: z.object({ models: z.array(z.string()) }).optional() });
const gapsSchema = z.object({ notSeen: z.array(gapSchema.extend({ steps: z.array(z.string()) })) });

export interface OwnTrace {
  runDir: string;
  run: Run;
  walk: Walk;
}

/** The run and walk that a trace was written for, when it still lies in that run. */
export async function originOf(trace: Trace, tracePath: string): Promise<OwnTrace | undefined> {
  const traceDir = dirname(tracePath);
  const runDir =
    basename(dirname(traceDir)) === 'walks' && !(await isOurRun(traceDir))
      ? join(traceDir, '..', '..')
      : traceDir;
  if (!(await isOurRun(runDir))) return undefined;
  const run = await readRun(runDir);
  const walk = run.walks?.find((candidate) => traceIdOf(run, candidate) === trace.id);
  return walk && { runDir, run, walk };
}

export const otherTracesOf = ({ runDir, run, walk }: OwnTrace): string[] =>
  (run.walks ?? [])
    .filter((other) => other !== walk)
    .map((other) => join(runDir, walkFolder(run, other), TRACE_FILE));

function isIn(walk: Walk, occurrence: Occurrence): boolean {
  if (occurrence.walk !== undefined) return occurrence.walk === walk.id;
  return posix.basename(occurrence.screenshot ?? '').startsWith(`${openingOf(walk.id)}.`);
}

/**
 * How the report cites each of these pictures of the run: by its name in the trace, or else by its way from
 * the trace's folder. One that is gone is not cited.
 */
export async function citationsOf(
  { runDir, run, walk }: OwnTrace,
  pictures: ReadonlySet<string>,
): Promise<Map<string, string | undefined>> {
  const folder = walkFolder(run, walk);
  const names = new Map(
    stepsOfWalk(run, walk).map((step) => [mainPictureOf(step)?.path, `${stemOf(step)}.png`]),
  );
  const exists = async (way: string) => 'path' in (await locate(posix.join(folder, way), runDir, runDir));
  const citations = new Map<string, string | undefined>();
  for (const picture of pictures) {
    const [name, way] = [names.get(picture), posix.relative(`/${folder}`, `/${picture}`)];
    citations.set(picture, name && (await exists(name)) ? name : (await exists(way)) ? way : undefined);
  }
  return citations;
}

/** No check reports it, since it says nothing of the app. But the trace shows a failed step. */
function runnerSignalsOf({ index, play }: Step, screenshot: string | undefined): Signal[] {
  if (!play?.failure || !isRunnerIssue(play.failure)) return [];
  const { reason, next } = withCandidates(play.failure);
  return [
    {
      type: 'error',
      severity: 'low',
      title: `uxray could not carry out the step ${quote(play.text, 100)}`,
      description: `${reason} This says nothing about the app. ${next}`,
      evidence: { steps: [index], screenshots: screenshot ? [screenshot] : [] },
      tags: ['runner-issue'],
    },
  ];
}

async function wasJudged({ runDir }: OwnTrace): Promise<boolean> {
  const { judge } = await readEvaluationPart(runDir, judgeSchema);
  return (judge?.models.length ?? 0) > 0;
}

async function notJudgedIn({ runDir, run, walk }: OwnTrace): Promise<string[]> {
  const steps = stepsOfWalk(run, walk);
  const indexes = new Map([
    [openingOf(walk.id), 0],
    ...steps.map(({ name, index }) => [name, index] as const),
  ]);
  const namesOf = (wanted: (step: Step) => unknown) => steps.filter(wanted).map(({ name }) => name);
  const { notSeen } = await readEvaluationPart(runDir, gapsSchema);
  const gaps = [
    ...notSeen,
    { steps: namesOf(({ highRes }) => highRes), note: UNREAD_DETAIL },
    { steps: namesOf(({ outcome }) => outcome === 'blocked'), note: 'Not audited.' },
    { steps: namesOf(({ outcome }) => outcome === 'skipped'), note: 'Skipped.' },
  ];
  return gaps.flatMap(({ steps: names, note }) => {
    const own = [...new Set(names.flatMap((name) => indexes.get(name) ?? []))];
    return own.length > 0 ? describeGap(own, note) : [];
  });
}

export async function analyseOwn(origin: OwnTrace): Promise<Analysis> {
  const { runDir, run, walk } = origin;
  const steps = stepsOfWalk(run, walk);
  const met = (await readFindings(runDir))
    .map((finding) => ({
      finding,
      occurrences: finding.occurrences.filter((occurrence) => isIn(walk, occurrence)),
    }))
    .filter(({ occurrences }) => occurrences.length > 0);
  const pictures = [
    ...steps.flatMap((step) => mainPictureOf(step)?.path ?? []),
    ...met.flatMap(({ occurrences }) => occurrences.flatMap(({ screenshot }) => screenshot ?? [])),
  ];
  const citations = await citationsOf(origin, new Set(pictures));
  const cite = (picture = '') => citations.get(picture);

  return {
    signals: [
      ...met.map(({ finding, occurrences }) =>
        signalOf(
          finding,
          occurrences.map((at) => ({ ...at, screenshot: cite(at.screenshot) })),
        ),
      ),
      ...steps.flatMap((step) => runnerSignalsOf(step, cite(mainPictureOf(step)?.path))),
    ],
    notJudged: [...((await wasJudged(origin)) ? [] : [NEEDS_EYES]), ...(await notJudgedIn(origin))],
    warnings: [...citations.keys()]
      .filter((picture) => !cite(picture))
      .map((picture) => `The screenshot ${quote(picture, 200)} is missing from the run.`),
  };
}
