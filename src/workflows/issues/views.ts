// Signal reports and satisfaction scores as problems. Neither says what was checked, so neither closes an issue,
// except for the findings that it shows of a run of ours: those keep the one issue that they have as findings.
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { fingerprintOf, normaliseLocator } from '../../core/fingerprint.js';
import { CLASSIFICATIONS, ISSUE_SEVERITIES, isAppIssue } from '../../core/scores.js';
import type { Signal } from '../../core/signals.js';
import { truncate } from '../../core/text.js';
import { troubleOf } from '../../formats/satisfaction/finding-troubles.js';
import { locate, projectOf } from '../../formats/signals/project.js';
import { parseReport } from '../../formats/signals/report.js';
import { TRACE_FILE } from '../../formats/signals/trace.js';
import { readJson } from '../../io/json.js';
import { wayFrom } from '../../io/paths.js';
import { readText } from '../../io/read.js';
import { shortPath } from '../../report/terminal.js';
import { isOurRun } from '../../store/runs.js';
import type { Problem, Survey } from '../../tracker/sync/survey.js';
import { commandLine } from './command.js';
import { blindSurvey, lastingWords, validated } from './foreign.js';
import { type Reading, readOwnRun } from './own-run.js';

const MAX_TITLE_LENGTH = 120;

function identityOf(scope: string, checkId: string, words: string) {
  const { locator } = normaliseLocator(words);
  return { fingerprint: fingerprintOf(scope, checkId, locator), checkId, locator };
}

/** A run with several walks keeps their traces up to two folders down. */
async function runAround(path: string, reading: Reading) {
  const dir = dirname(path);
  for (const folder of [dir, dirname(dir), dirname(dirname(dir))])
    if (await isOurRun(folder)) return readOwnRun(folder, reading);
  return undefined;
}

/** `shown` as a part of what the run found. The rest of that is not filed, and is not fixed either. */
function asPartOf(whole: Survey, shown: readonly Problem[]): Survey {
  const own = new Map(whole.problems.map((problem) => [problem.fingerprint, problem]));
  const problems = shown.map((problem) => own.get(problem.fingerprint) ?? problem);
  return { ...whole, problems, ignored: new Set([...whole.ignored, ...own.keys()]) };
}

async function problemOfSignal(signal: Signal, dir: string, project: string, cwd: string): Promise<Problem> {
  const { type, severity, title, description, evidence, tags } = signal;
  const [bbox] = evidence.bboxes ?? [];
  const screenshot = bbox?.screenshot ?? evidence.screenshots[0];
  const located = screenshot ? await locate(screenshot, dir, project) : undefined;
  const path = located && 'path' in located ? located.path : undefined;
  const tagged = tags.map((tag) => tag.match(/^fingerprint-([0-9a-f]{16})$/)?.[1]).find(Boolean);
  return {
    ...identityOf('signal', type, lastingWords(title)),
    ...(tagged && { fingerprint: tagged }),
    severity,
    title,
    description,
    recommendation: '',
    sightings: [],
    where: evidence.steps.map((step) => `step ${step} of ${shortPath(join(dir, TRACE_FILE), cwd)}`),
    isOpinion: tags.includes('model'),
    command: commandLine(['uxray', 'reflect', shortPath(join(dir, TRACE_FILE), cwd)]),
    evidence: path ? { path: wayFrom(dir, path) } : undefined,
    picture: path ? { root: project, path, box: bbox } : undefined,
  };
}

export async function readSignals(path: string, reading: Reading): Promise<Survey> {
  const { trace_id, timestamp, signals } = parseReport(await readText(path), path);
  const dir = dirname(path);
  const project = await projectOf(dir, reading.cwd);
  const problems = await Promise.all(signals.map((one) => problemOfSignal(one, dir, project, reading.cwd)));
  const own = await runAround(path, reading);
  return own ? asPartOf(own.survey, problems) : blindSurvey(path, trace_id, timestamp, problems);
}

const scoresSchema = z.looseObject({
  run_id: z.string(),
  timestamp: z.string().optional(),
  issues: z.array(
    z.looseObject({
      severity: z.enum(ISSUE_SEVERITIES),
      type: z.string(),
      scenario_id: z.string(),
      step: z.number(),
      description: z.string().min(1),
      persona: z.string().nullish(),
      persona_impact: z.string().nullish(),
      classification: z.enum(CLASSIFICATIONS),
      model: z.string().optional(),
    }),
  ),
});

function problemOfIssue(issue: z.infer<typeof scoresSchema>['issues'][number], folder: string): Problem {
  const { severity, type, scenario_id: scenario, step, description, persona, persona_impact } = issue;
  const place = step > 0 ? `${scenario} step ${step}` : scenario;
  const impact = persona && persona_impact ? ` For ${persona}: ${persona_impact}` : '';
  return {
    ...identityOf('satisfaction', type, `${place}: ${lastingWords(description)}`),
    severity,
    title: truncate(description, MAX_TITLE_LENGTH),
    description: description.replace(/[^.?!]$/, '$&.') + impact,
    recommendation: '',
    sightings: [],
    where: [place],
    isOpinion: issue.model !== undefined,
    command: commandLine(['uxray', 'score', folder, '--scenario', scenario]),
    evidence: { path: 'report.md' },
  };
}

export async function readScores(path: string, reading: Reading): Promise<Survey> {
  const { run_id, timestamp, issues } = validated(scoresSchema, await readJson(path), path, 'uxray score');
  const own = await runAround(path, reading);
  const fingerprints = new Map(
    own?.result.findings.map((finding) => [troubleOf(finding, 0).description, finding.fingerprint]),
  );
  const problems = issues.filter(isAppIssue).map((issue) => {
    const problem = problemOfIssue(issue, shortPath(dirname(path), reading.cwd));
    return { ...problem, fingerprint: fingerprints.get(issue.description) ?? problem.fingerprint };
  });
  return own ? asPartOf(own.survey, problems) : blindSurvey(path, run_id, timestamp, problems);
}
