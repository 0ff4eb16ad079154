import type { Command } from 'commander';
import { examples } from '../help.js';
import { addSettingFlags, JUDGE_FLAGS, settingsFrom } from '../options.js';
import { print, printJson, tellStatus, warn } from '../output.js';

export function addScoreCommand(program: Command): void {
  const command = program
    .command('score')
    .description("score a run's journeys for each persona")
    .argument('[run]', 'a run folder or id (default: the newest with journeys, in .uxray/runs or sat/runs)')
    .option('--scenario <id>', 'score only this scenario or journey')
    .option('--json', 'print one JSON document')
    .addHelpText(
      'after',
      examples(
        'uxray score',
        'uxray score --judge anthropic',
        'uxray score sat/runs/run-20260508-090000 --scenario sign-in',
      ),
    );
  addSettingFlags(command, JUDGE_FLAGS);

  command.action(async (run: string | undefined, flags: { scenario?: string; json?: boolean }) => {
    const { score } = await import('../../workflows/score.js');
    const summary = await score(run, {
      ...settingsFrom(flags),
      scenario: flags.scenario,
      onProgress: tellStatus,
    });
    warn(summary.warnings);

    if (flags.json) {
      const { scoresDocument } = await import('../../report/scores-json.js');
      return printJson({ ...scoresDocument(summary), run_dir: summary.runDir });
    }
    const { renderScores } = await import('../../report/scores.js');
    const { terminalOf } = await import('../../report/terminal.js');
    print(renderScores(summary, terminalOf(process.stdout)));
  });
}
