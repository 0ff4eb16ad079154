// One job's questions. Each is looked up in the job's folder, then in the cache, and only then asked.
import { join } from 'node:path';
import { uniqueBy } from '../core/collections.js';
import { messageOf, UserError } from '../core/errors.js';
import type { Judge, Judged, JudgeUsage, Question } from '../core/judge.js';
import { compareText } from '../core/text.js';
import { toJsonText } from '../io/json.js';
import { openQuestionsOf, writeGuide, writeQuestion } from './agent.js';
import type { Cache } from './cache.js';
import type { Call } from './caller.js';
import {
  type AnswerRecord,
  type Job,
  JUDGE_FOLDER,
  JUDGE_VERSION,
  jobFile,
  readRecord,
  recordFile,
  type WriteFile,
} from './folder.js';
import { type Prompt, promptOf } from './prompt.js';
import { jsonIn, validate } from './schema.js';

export interface Session extends Pick<Job, 'provider' | 'ladder' | 'rerun'> {
  dir: string;
  write: WriteFile;
  usage: JudgeUsage;
  cache?: Cache;
  /** Absent for an agent, and in a replay. */
  call?: Call;
  /** The job that is replayed. Its failures keep their reasons, so that its output keeps its bytes. */
  replayed?: Job;
}

type Outcome = Job['questions'][number];
/** A valid answer, or why there is none. */
type Found = { record: AnswerRecord } | { problem: string | undefined };

const NOT_STORED = 'No answer to this question is stored. Run again with --judge to ask it.';

async function recall(
  session: Session,
  { id }: Prompt,
  model: string,
  question: Question<unknown>,
): Promise<Found> {
  const stored = await readRecord(join(session.dir, recordFile(id)));
  const isOwn = stored?.provider === session.provider && stored.asked === model;
  const record = isOwn ? stored : await session.cache?.get(id, model);
  if (!record) return { problem: undefined };
  const checked = validate(question.schema, record.answer);
  if ('problem' in checked) return checked;
  if (!isOwn) await session.write(recordFile(id), toJsonText(record));
  session.usage.reused++;
  return { record };
}

async function obtain(
  session: Session,
  prompt: Prompt,
  model: string,
  question: Question<unknown>,
): Promise<Found> {
  const { provider, call, write } = session;
  const recalled = await recall(session, prompt, model, question);
  // An agent may correct an answer later, so its answered questions are kept too.
  if (provider === 'agent' && !(session.replayed && 'record' in recalled)) await writeQuestion(write, prompt);
  if ('record' in recalled || provider === 'agent') return recalled;
  if (!call) {
    return { problem: session.replayed?.questions.find(({ id }) => id === prompt.id)?.problem ?? NOT_STORED };
  }

  const reply = await call(prompt, model);
  if ('failure' in reply) return { problem: reply.failure };
  const answer = jsonIn(reply.text);
  if (answer === undefined) return { problem: 'The answer was not JSON.' };
  const checked = validate(question.schema, answer);
  if ('problem' in checked) return { problem: `The answer did not fit its schema, at ${checked.problem}` };
  const record = { version: JUDGE_VERSION, provider, asked: model, model: reply.model, answer } as const;
  await session.cache?.put(prompt.id, record);
  await write(recordFile(prompt.id), toJsonText(record));
  return { record };
}

const reasonOf = (error: unknown): string =>
  error instanceof UserError ? [error.message, error.reason].filter(Boolean).join(' ') : messageOf(error);

export function judgeOf(session: Session): Judge {
  const { provider, ladder, rerun, dir, write, usage } = session;
  const found = new Map<string, Promise<Found>>();
  const asked: Promise<unknown>[] = [];
  const outcomes: Outcome[] = [];
  const failures: { purpose: string; reason: string }[] = [];
  const models = new Set<string>();

  function failed(purpose: string, reason: string): Judged<never> {
    failures.push({ purpose, reason });
    return { status: 'failed', reason };
  }

  async function decide<T>(question: Question<T>): Promise<Judged<T>> {
    const { purpose, tier = 'default', schema } = question;
    const prompt = promptOf(question);
    const { id } = prompt;
    // The same content is asked once in a job, on the tier that wanted it first.
    const pending = found.get(id) ?? obtain(session, prompt, ladder[tier].model, question);
    found.set(id, pending);
    const result = await pending;
    if ('record' in result) {
      const { answer, model } = result.record;
      const parsed = schema.parse(answer);
      outcomes.push({ id, purpose, status: 'answered' });
      models.add(model);
      return { status: 'answered', answer: parsed, model };
    }
    const { problem } = result;
    const status = provider === 'agent' ? 'open' : 'failed';
    outcomes.push({ id, purpose, status, ...(problem && { problem }) });
    return status === 'open' ? { status, id } : failed(purpose, problem ?? NOT_STORED);
  }

  return {
    provider,
    limitsFor: (tier = 'default') => ladder[tier].limits,
    modelFor: (tier = 'default') => ladder[tier].model,
    usage: () => ({ ...usage }),
    ask(question) {
      const judged = decide(question).catch((error) => failed(question.purpose, reasonOf(error)));
      asked.push(judged);
      return judged;
    },
    async close() {
      await Promise.all(asked);
      const sorted = outcomes.toSorted(
        (a, b) => compareText(a.purpose, b.purpose) || compareText(a.id, b.id),
      );
      const questions = uniqueBy(sorted, ({ id }) => id);
      // A replay of an API's answers learns nothing, so it leaves the folder as it is.
      if (provider === 'agent' || !session.replayed) {
        const job: Job = { version: JUDGE_VERSION, provider, ladder, rerun, questions };
        await write(jobFile(rerun.command), toJsonText(job));
      }
      if (provider === 'agent') await writeGuide(dir, write);
      return {
        provider,
        folder: join(dir, JUDGE_FOLDER),
        usage: { ...usage },
        models: [...models].sort(),
        open: openQuestionsOf([{ questions }]),
        failures: failures.toSorted(
          (a, b) => compareText(a.purpose, b.purpose) || compareText(a.reason, b.reason),
        ),
      };
    },
  };
}
