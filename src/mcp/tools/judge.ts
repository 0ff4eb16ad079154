// The agent as the judge: it is shown the questions that need eyes, and its answers join the results.
import { dirname } from 'node:path';
import { z } from 'zod';
import { plural } from '../../core/text.js';
import { plain } from '../../report/plain.js';
import type { QuestionList } from '../../workflows/judge.js';
import { findingEntries, linesOf, nameOfRun, tallyOfFindings } from '../entries.js';
import type { Entry, Reply } from '../reply.js';
import { defineTool } from '../tool.js';
import { RUN } from './arguments.js';

const questionEntries = ({ open }: QuestionList): Reply['entries'] =>
  open.map(({ file }) => async () => {
    const { readQuestion } = await import('../../workflows/agent-files.js');
    return { ...(await readQuestion(file)), isQuestion: true };
  });

function howToAnswer({ open, folder }: QuestionList, cwd: string): string | undefined {
  const run = JSON.stringify(nameOfRun(dirname(folder), cwd));
  return open.length > 0
    ? `Answer from the images alone, not from the source: answer_questions {"run":${run},"answers":{"<id>":{…}}}. Its reply brings the questions that remain.`
    : undefined;
}

export const questionsTool = defineTool({
  name: 'get_questions',
  title: 'Get the judge’s questions',
  description:
    'Returns the open questions of a run that was made with judge "agent", each with its images and the schema of its answer.',
  effect: 'reads',
  input: { run: RUN },
  async run({ run }, { cwd }) {
    const { listQuestions } = await import('../../workflows/judge.js');
    const list = await listQuestions(run, { cwd });
    return {
      heading: `${plural(list.open.length, 'open question')}.`,
      entries: questionEntries(list),
      next: howToAnswer(list, cwd),
    };
  },
});

async function auditOutcome(runDir: string, cwd: string): Promise<{ line: string; entries: Entry[] }> {
  const { readResult } = await import('../../workflows/run/stored-result.js');
  const { verdict, findings } = await readResult(runDir);
  const yours = findings.filter(({ source }) => source === 'model');
  return { line: `${verdict}. ${tallyOfFindings(findings)}`, entries: findingEntries(yours, cwd) };
}

export const answerTool = defineTool({
  name: 'answer_questions',
  title: 'Answer the judge’s questions',
  description:
    'Validates your answers, merges the good ones into the run, and returns the questions that remain or, with none left, the result.',
  effect: 'stores',
  input: {
    answers: z.record(z.string(), z.unknown()).describe("A question's id to the object that it asks for"),
    run: RUN,
  },
  async run({ answers, run }, { cwd }) {
    const { giveAnswers } = await import('../../workflows/agent-files.js');
    const result = await giveAnswers(run, answers, { cwd });
    const { accepted, rejected, open, merged, verdictXml = '' } = result;
    const isDone = open.length === 0;
    const outcome =
      isDone && merged.includes('audit') ? await auditOutcome(dirname(result.folder), cwd) : undefined;
    const tally = `${accepted.length} accepted, ${rejected.length} rejected, ${open.length} open.`;
    return {
      heading: outcome ? `${tally}\n${outcome.line}` : tally,
      entries: [
        ...rejected.map(({ id, problem }) => ({ group: 'rejected', text: plain(`- ${id}: ${problem}`) })),
        ...questionEntries(result),
        ...(outcome?.entries ?? []),
        ...(isDone ? linesOf(verdictXml) : []),
      ],
      next: howToAnswer(result, cwd),
      isError: accepted.length === 0 && rejected.length > 0,
    };
  },
});
