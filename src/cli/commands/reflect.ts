import type { Command } from 'commander';
import type { Progress } from '../../core/evaluation.js';
import { examples } from '../help.js';
import { addSettingFlags, settingsFrom } from '../options.js';
import { print, printJson, statusOf, tell } from '../output.js';

export function addReflectCommand(program: Command): void {
  const command = program
    .command('reflect')
    .description('write the signal report of a recorded journey')
    .argument(
      '[trace]',
      'a journey-trace.yaml, its folder, or a run folder or id (default: the newest trace)',
    )
    .option('--out <file>', 'where the report goes (default: signal-report.yaml beside the trace)')
    .option('--json', 'print one JSON document')
    .addHelpText(
      'after',
      examples('uxray reflect', 'uxray reflect .playwright-cli/2026-03-01-checkout --fail-on high'),
    );
  addSettingFlags(command, ['failOn']);

  command.action(async (trace: string | undefined, flags: { out?: string; json?: boolean }) => {
    const { reflect } = await import('../../workflows/reflect.js');
    const { renderSignals, signalsDocument } = await import('../../report/signals.js');
    const { terminalOf } = await import('../../report/terminal.js');
    const onProgress = (progress: Progress) => progress.kind === 'status' && tell(progress.text);
    const result = await reflect(trace, { ...settingsFrom(flags), out: flags.out, onProgress });
    for (const warning of result.warnings) tell(`Warning: ${warning}`);
    if (flags.json) printJson(signalsDocument(result));
    else print(renderSignals(result, terminalOf(process.stdout)));
    process.exitCode = statusOf({ failed: false, gate: result.gate });
  });
}
