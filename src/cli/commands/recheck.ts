import type { Command } from 'commander';
import { examples } from '../help.js';
import { ACCESS_FLAGS, addSettingFlags, settingsFrom } from '../options.js';
import { print, printJson, statusOf } from '../output.js';
import { showProgress } from '../results.js';

export function addRecheckCommand(program: Command): void {
  const command = program
    .command('recheck')
    .description('after a fix, look again where these findings were: fixed, still there, or not confirmed')
    .argument('<fingerprint...>', 'the fingerprints of findings')
    .option('--run <run>', "the audit's folder or id (default: the newest that has the finding)")
    .option('--json', 'print one JSON document')
    .addHelpText(
      'after',
      examples(
        'uxray recheck 3f2a9c1b7d40e865 a1c07e93b25f6d18',
        'uxray recheck 3f2a9c1b7d40e865 --run results --fail-on low',
      ),
    );
  addSettingFlags(command, ['failOn', 'timeout', 'concurrency', ...ACCESS_FLAGS]);

  command.action(async (fingerprints: string[], flags: { run?: string; json?: boolean }) => {
    const { recheck } = await import('../../workflows/recheck.js');
    const { recheckDocument, renderRecheck } = await import('../../report/recheck.js');
    const { terminalOf } = await import('../../report/terminal.js');
    const result = await showProgress((onProgress) =>
      recheck(fingerprints, { ...settingsFrom(flags), run: flags.run, onProgress }),
    );
    if (flags.json) printJson(recheckDocument(result));
    else print(renderRecheck(result, terminalOf(process.stdout)));
    const failed = result.rechecked.some(({ status }) => status === 'not-confirmed');
    process.exitCode = statusOf({ failed, gate: result.gate });
  });
}
