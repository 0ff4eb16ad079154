import type { Command } from 'commander';
import type { RubricEvaluation } from '../../workflows/evaluate.js';
import { examples } from '../help.js';
import { addSettingFlags, GATE_FLAGS, JUDGE_FLAGS, settingsFrom } from '../options.js';
import { print, printJson, statusOf, tellStatus } from '../output.js';
import { addResultFlags, type ResultFlags, showResult, tellGate } from '../results.js';

export function addEvaluateCommand(program: Command): void {
  const command = program
    .command('evaluate')
    .description('report findings from stored evidence, without a browser')
    .argument('[run]', 'a run folder or id (default: the newest run)')
    .option(
      '--rubric <rubric>',
      'v2 (every check), v1 (the four-check rubric) or the path of a v1 rubric file (default: v2, or v1 for a folder without run.json)',
    )
    .addHelpText(
      'after',
      examples(
        'uxray evaluate --verbose',
        'uxray evaluate results/run --fail-on high --json',
        'uxray evaluate results/other-tool --rubric v1',
      ),
    );
  addResultFlags(command);
  addSettingFlags(command, [...GATE_FLAGS, 'failOnModel', 'preset', ...JUDGE_FLAGS]);

  command.action(async (run: string | undefined, flags: ResultFlags & { rubric?: string }) => {
    const { evaluate } = await import('../../workflows/evaluate.js');
    const result = await evaluate(run, {
      ...settingsFrom(flags),
      rubric: flags.rubric,
      onProgress: tellStatus,
    });
    await (result.rubric === 'v2' ? showResult(result, flags) : showRubricResult(result, flags));
  });
}

/** Programs parse this stdout, so what is meant for people goes to stderr. */
async function showRubricResult(result: RubricEvaluation, { json }: ResultFlags): Promise<void> {
  const { summary, findings, notes, gate, runDir } = result;
  const { gateDocument } = await import('../../report/json.js');
  if (json) printJson({ ...summary, run_dir: runDir, gate: gateDocument(gate), findings, notes });
  else print(result.text);

  await tellGate(result);
  process.exitCode = statusOf({ failed: summary.verdict === 'BLOCKED', gate });
}
