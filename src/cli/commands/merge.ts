import type { Command } from 'commander';
import { examples } from '../help.js';
import { addSettingFlags, GATE_FLAGS, settingsFrom } from '../options.js';
import { addResultFlags, type ResultFlags, showResult } from '../results.js';

export function addMergeCommand(program: Command): void {
  const command = program
    .command('merge')
    .description('join the shards of an audit into one run')
    .argument('<runs...>', "the shards' folders, or a folder that holds them")
    .option('--out <dir>', 'the folder for the whole run (default: a new one in .uxray/runs)')
    .addHelpText(
      'after',
      examples('uxray merge shard-1 shard-2 --out whole', 'uxray merge shards --out whole --fail-on high'),
    );
  addResultFlags(command);
  addSettingFlags(command, [...GATE_FLAGS, 'failOnModel']);

  command.action(async (runs: string[], flags: ResultFlags & { out?: string }) => {
    const { merge } = await import('../../workflows/merge.js');
    await showResult(await merge(runs, { ...settingsFrom(flags), out: flags.out }), flags);
  });
}
