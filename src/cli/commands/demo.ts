import type { Command } from 'commander';
import { examples } from '../help.js';
import { addSettingFlags, JUDGE_FLAGS, settingsFrom } from '../options.js';
import { addResultFlags, type ResultFlags, showProgress, showResult } from '../results.js';

export function addDemoCommand(program: Command): void {
  const command = program
    .command('demo')
    .description('audit a small bundled app that has real defects')
    .option('--out <dir>', 'the folder for this run (default: a new one in .uxray/runs)')
    .addHelpText('after', examples('uxray demo', 'uxray demo --viewport 375x667 --verbose'));
  addResultFlags(command);
  addSettingFlags(command, [
    'failOn',
    'viewports',
    'deviceScale',
    'timeout',
    'browser',
    'concurrency',
    ...JUDGE_FLAGS,
  ]);

  command.action(async (flags: ResultFlags & { out?: string }) => {
    const { demo } = await import('../../workflows/demo.js');
    const options = { ...settingsFrom(flags), out: flags.out };
    await showResult(await showProgress((onProgress) => demo({ ...options, onProgress })), flags);
  });
}
