import { dirname } from 'node:path';
import type { Command } from 'commander';
import { plural } from '../../core/text.js';
import type { ApplyResult, QuestionList } from '../../workflows/judge.js';
import { examples } from '../help.js';
import { print, printJson, statusOf } from '../output.js';

const RUN_HELP = 'a run id, or a folder with questions (default: the newest run)';

export function addJudgeCommand(program: Command): void {
  const judge = program
    .command('judge')
    .description('list and answer the questions that --judge agent left')
    .addHelpText('after', examples('uxray judge list', 'uxray judge apply results --answers answers.json'));

  judge
    .command('list')
    .description('show the open questions')
    .argument('[run]', RUN_HELP)
    .option('--json', 'print one JSON document')
    .action(async (run: string | undefined, { json }: { json?: boolean }) => {
      const { listQuestions } = await import('../../workflows/judge.js');
      await (json ? printJson : show)(await listQuestions(run));
    });

  judge
    .command('apply')
    .description("validate an agent's answers and merge them into the results")
    .argument('[run]', RUN_HELP)
    .option('--answers <file>', 'the answers (default: answers.json in the judge folder)')
    .option('--json', 'print one JSON document')
    .action(async (run: string | undefined, { json, answers }: { json?: boolean; answers?: string }) => {
      const { applyAnswers } = await import('../../workflows/judge.js');
      const result = await applyAnswers(run, { answers });
      await (json ? printJson : show)(result);
      process.exitCode = statusOf({ failed: result.rejected.length > 0 });
    });
}

async function show(result: QuestionList | ApplyResult): Promise<void> {
  const { writeOpenQuestions } = await import('../../report/judge.js');
  const { createWriter, shortPath, terminalOf } = await import('../../report/terminal.js');
  const out = createWriter(terminalOf(process.stdout));
  const dir = shortPath(dirname(result.folder), out.terminal.cwd);
  if ('accepted' in result) {
    out.field('Accepted', plural(result.accepted.length, 'answer'));
    for (const { id, problem } of result.rejected) out.field('Rejected', `${id}  `, ['red', problem]);
    if (result.merged.length > 0) out.field('Merged', `into the results in ${dir}`);
  }
  writeOpenQuestions(out, result.folder, result.open);
  if (result.open.length === 0) out.line(0, [`No question is open in ${dir}.`]);
  print(out.text());
}
