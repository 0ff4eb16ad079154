// `sat/learnings.yaml`: what people have ruled on issues, and what scoring notes for the next run.

import { mkdir, realpath } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { codeOf, UserError } from '../../core/errors.js';
import { LIMITS } from '../../core/limits.js';
import type { Judgement, Scenario, Trouble } from '../../core/scores.js';
import { closest } from '../../core/text.js';
import { editableText } from '../../io/editable-text.js';
import { isRecord } from '../../io/json.js';
import { kindOfPath, readBytes, readText } from '../../io/read.js';
import { writeAtomic, writeError } from '../../io/write.js';
import { parseYaml } from '../../io/yaml.js';
import { withLessons } from './lessons.js';
import { type Project, standingOf } from './project.js';
import { hasAllWords, wordsOf } from './words.js';

const LISTS = ['fixed_issues', 'false_positives', 'weak_areas', 'scenario_feedback'] as const;
type List = (typeof LISTS)[number];
export type Learnings = Record<List, unknown[]>;

const EMPTY_FILE = LISTS.map((list) => `${list}: []\n`).join('\n');
/** Waits up to 20 s, which outlasts the lock of a process that was killed. */
const LOCKING = {
  realpath: false,
  stale: 10_000,
  retries: { retries: 200, minTimeout: 100, maxTimeout: 100 },
};

function parseLearnings(text: string, path: string): Learnings {
  const value = parseYaml(text, path).value ?? {};
  const malformed = (reason: string) =>
    new UserError('invalid-learnings', { message: `${path} is malformed.`, reason, next: 'Mend the file.' });
  if (!isRecord(value)) throw malformed(`It must be a map with the keys ${LISTS.join(', ')}.`);
  // Other tools add keys of their own, but a slip would silently drop what people have ruled.
  const missing = LISTS.filter((list) => !(list in value));
  for (const key of Object.keys(value)) {
    const meant = closest(key, missing);
    if (meant) throw malformed(`Write "${meant}" in place of "${key}".`);
  }
  const entriesOf = (list: List): unknown[] => {
    const entries = value[list] ?? [];
    if (!Array.isArray(entries)) throw malformed(`${list} must be a list.`);
    return entries;
  };
  return Object.fromEntries(LISTS.map((list) => [list, entriesOf(list)])) as Learnings;
}

/** The file itself, behind any link. */
async function learningsPath({ satDir, root }: Project): Promise<string> {
  const path = join(satDir, 'learnings.yaml');
  const nearest = (await kindOfPath(path)) ? path : satDir;
  if ((await standingOf(nearest, root)) !== 'outside') return realpath(path).catch(() => path);
  throw new UserError('outside-project', {
    message: `${path} leads outside the project.`,
    next: 'Replace the link with the file itself.',
  });
}

export async function readLearnings(project: Project): Promise<Learnings> {
  const path = await learningsPath(project);
  return parseLearnings((await kindOfPath(path)) ? await readText(path) : '', path);
}

function matches(entry: unknown, scenarioId: string, { description }: Trouble): boolean {
  const phrase = isRecord(entry) ? (entry.pattern ?? entry.description) : entry;
  const isForScenario = !isRecord(entry) || String(entry.scenario_id || scenarioId) === scenarioId;
  return (
    isForScenario &&
    ['string', 'number'].includes(typeof phrase) &&
    hasAllWords(description, wordsOf(String(phrase)))
  );
}

/** Drops what is listed as fixed, and turns false positives into runner issues. */
export function applyLearnings(scenario: Scenario, learnings: Learnings): Scenario {
  const isListed = (list: List, trouble: Trouble) =>
    learnings[list].some((entry) => matches(entry, scenario.id, trouble));
  const [first, ...others] = scenario.attempts;
  const revise = (attempt: typeof first): typeof first => ({
    ...attempt,
    troubles: attempt.troubles
      .filter((trouble) => !isListed('fixed_issues', trouble))
      .map((trouble) =>
        isListed('false_positives', trouble) ? { ...trouble, classification: 'runner_issue' } : trouble,
      ),
  });
  return { ...scenario, attempts: [revise(first), ...others.map(revise)] };
}

async function takeLock(path: string): Promise<() => Promise<void>> {
  // It hooks the process's signals as it loads, which an audit must be spared.
  const { lock } = await import('proper-lockfile');
  try {
    await mkdir(dirname(path), { recursive: true });
    return await lock(path, LOCKING);
  } catch (error) {
    if (codeOf(error) !== 'ELOCKED') throw writeError(path, error);
    throw new UserError('learnings-locked', {
      message: `Another scoring still holds ${path}.lock.`,
      next: 'Score again when it has ended.',
    });
  }
}

/** Reads, edits and writes under a lock, so that two scorings at once both land. */
export async function updateLearnings(project: Project, runId: string, judgement: Judgement): Promise<void> {
  const path = await learningsPath(project);
  const release = await takeLock(path);
  try {
    const file = editableText(
      (await kindOfPath(path)) ? await readBytes(path, LIMITS.inputBytes) : Buffer.from(EMPTY_FILE),
    );
    const text = withLessons(file.text, parseLearnings(file.text, path), runId, judgement);
    if (text !== file.text) await writeAtomic(path, file.encode(text));
  } finally {
    await release();
  }
}
