// Has a model put a sentence that the grammar cannot read into sentences that it can, when a walk gets there.

import { join } from 'node:path';
import { z } from 'zod';
import type { Environment } from '../../core/environment.js';
import { UserError } from '../../core/errors.js';
import { digestOf } from '../../core/fingerprint.js';
import { toPixels } from '../../core/geometry.js';
import type { JourneyStep, Reading } from '../../core/journey.js';
import type { Judge, JudgeSummary, Rerun } from '../../core/judge.js';
import { quote } from '../../core/text.js';
import { guarded } from '../../drivers/web/blocked.js';
import { look } from '../../drivers/web/journey/actor.js';
import { photograph } from '../../drivers/web/screenshot.js';
import { redactDeep } from '../../drivers/web/secrets.js';
import type { Tab } from '../../drivers/web/tab.js';
import { pageOf } from '../../facts/page.js';
import { checkStep } from '../../formats/journey/read.js';
import { objectionTo } from '../../formats/journey/reading-rules.js';
import { storeReading, withReading } from '../../formats/journey/readings.js';
import { kindOfPath, readBytes } from '../../io/read.js';
import { JUDGE_FOLDER, QUESTION_ID } from '../../judge/folder.js';
import type { JudgeSettings } from '../../judge/open.js';
import { askSentence, sceneOf, sceneSchema } from '../../judge/sentence.js';
import { openJudge, writerFor } from '../judge/open.js';

const MAX_REASON_LENGTH = 200;

/** All that a question was made from, so that `judge apply` can put it again without a browser. */
const askedSchema = z.object({
  file: z.string(),
  sentence: z.string(),
  page: sceneSchema,
  picture: z.string().regex(QUESTION_ID),
});
type Asked = z.infer<typeof askedSchema>;

const pictureFile = (id: string): string => `${JUDGE_FOLDER}/sentences/${id}.png`;

export interface Interpreter {
  /** Gives an unread step its actions, or adds to its hint why it has none. It changes `step`. */
  read(tab: Tab, file: string, step: JourneyStep): Promise<void>;
  /** Undefined if nothing was asked. */
  close(): Promise<JudgeSummary | undefined>;
}

async function readingOf(
  judge: Judge,
  { sentence, page }: Asked,
  png: Uint8Array,
  dir: string,
): Promise<Reading | { why: string }> {
  const judged = await askSentence(judge, {
    sentence,
    page,
    png,
    objectionTo: (steps) => objectionTo(steps, sentence),
  });
  if (judged.status === 'open')
    return {
      why: `Or have your coding agent follow ${join(dir, JUDGE_FOLDER, 'README.md')}, and walk again.`,
    };
  if (judged.status === 'failed') return { why: `The model gave no reading. ${judged.reason}` };
  const { cannotTell, reason, steps } = judged.answer;
  if (cannotTell) return { why: `The model could not tell: ${quote(reason, MAX_REASON_LENGTH)}` };
  return { steps, model: judged.model, untried: true };
}

async function lookAt(tab: Tab) {
  const { snapshot } = await look(tab);
  const png = await photograph(tab, snapshot, toPixels(pageOf(snapshot).viewport));
  return { page: redactDeep(sceneOf(snapshot), tab.secrets.redactPage), png };
}

/** Undefined without a judge. Its job begins with its first question. */
export function createInterpreter(
  settings: JudgeSettings,
  around: { dir: string; cwd: string; env: Environment },
): Interpreter | undefined {
  if (!settings.judge) return undefined;
  const asked: Asked[] = [];
  let opened: Promise<Judge | undefined> | undefined;

  /** Resolves with why the step stays unread, if it does. */
  async function interpret(
    tab: Tab,
    file: string,
    step: JourneyStep,
    sentence: string,
  ): Promise<string | undefined> {
    if (tab.secrets.redactPage(sentence) !== sentence)
      return 'No model was asked, since the sentence holds a secret. Put that in a variable.';
    opened ??= openJudge(settings, { ...around, rerun: { command: 'sentences', asked } });
    const judge = await opened;
    if (!judge) return undefined;
    const { page, png } = await guarded(tab, tab.settings.timeout, () => lookAt(tab));
    const question = { file, sentence, page, picture: digestOf(png) };
    if (judge.provider === 'agent') {
      asked.push(question);
      await writerFor(around.dir)(pictureFile(question.picture), png);
    }
    const reading = await readingOf(judge, question, png, around.dir);
    if ('why' in reading) return reading.why;
    const read = withReading(step, reading);
    await checkStep(read, file, around);
    Object.assign(step, read);
    return undefined;
  }

  return {
    async read(tab, file, step) {
      const [action] = step.actions;
      if (!step.unread || action.kind !== 'unreadable') return;
      const why = await interpret(tab, file, step, step.unread.sentence).catch((error: unknown) => {
        if (error instanceof UserError) return `${error.message} ${error.next}`;
        throw error;
      });
      if (why) step.actions = [{ ...action, hint: `${action.hint} ${why}` }];
    },
    close: async () => (await opened?.catch(() => undefined))?.close(),
  };
}

/** For `judge apply`: stores an agent's readings, for the next walk to try. */
export async function storeAgentReadings(
  dir: string,
  { command, asked, cwd, env }: Rerun & { cwd: string; env: Environment },
): Promise<void> {
  const judge = await openJudge(
    { judge: 'agent', maxCalls: 0, maxTokens: 0 },
    { dir, cwd, env, rerun: { command, asked } },
  );
  if (!judge) return;
  for (const question of z.array(askedSchema).catch([]).parse(asked)) {
    const png = await readBytes(join(dir, pictureFile(question.picture)));
    const reading = await readingOf(judge, question, png, dir);
    if ('steps' in reading && (await kindOfPath(question.file)) === 'file')
      await storeReading(question.file, question.sentence, reading);
  }
  await judge.close();
}
