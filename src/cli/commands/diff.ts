import type { Command } from 'commander';
import type { DiffResult } from '../../workflows/diff.js';
import { examples } from '../help.js';
import { ACCESS_FLAGS, addSettingFlags, JUDGE_FLAGS, PAGE_FLAGS, settingsFrom } from '../options.js';
import { print, printJson, statusOf, warn } from '../output.js';
import { addResultFlags, type ResultFlags, showProgress, showResult, tellGate } from '../results.js';

export function addDiffCommand(program: Command): void {
  const command = program
    .command('diff')
    .description('say what changed between two runs, baselines, pages, traces or pictures')
    .argument('<before>', 'a run, a baseline, an address, an HTML file or folder, a trace or a PNG')
    .argument('<after>', 'the same, later')
    .option('--out <path>', 'a folder for the result; for two traces, a JSON file')
    .addHelpText(
      'after',
      examples(
        'uxray diff http://localhost:3000 http://localhost:3001',
        'uxray diff main results/run --fail-on medium',
        'uxray diff old.png new.png --json',
      ),
    );
  addResultFlags(command);
  addSettingFlags(command, [
    'failOn',
    'noiseFloor',
    ...JUDGE_FLAGS,
    'failOnModel',
    'viewports',
    'deviceScale',
    ...PAGE_FLAGS,
    ...ACCESS_FLAGS,
  ]);

  command.action(async (before: string, after: string, flags: ResultFlags & { out?: string }) => {
    const { diff } = await import('../../workflows/diff.js');
    const result = await showProgress((onProgress) =>
      diff(before, after, { ...settingsFrom(flags), out: flags.out, onProgress }),
    );
    await (result.kind === 'pages' ? showResult(result, flags) : showImageResult(result, flags));
  });
}

async function showImageResult(
  result: Exclude<DiffResult, { kind: 'pages' }>,
  { json }: ResultFlags,
): Promise<void> {
  const report = await import('../../report/image-diff.js');
  const terminal = (await import('../../report/terminal.js')).terminalOf(process.stdout);
  if (result.kind === 'pictures') {
    if (json) printJson(report.pictureDiffDocument(result));
    else print(report.renderPictureDiff(result, terminal));
  } else {
    warn(result.warnings);
    if (json) printJson(report.traceDiffDocument(result));
    else print(report.renderTraceDiff(result, terminal));
  }
  await tellGate(result);
  process.exitCode = statusOf({ failed: false, gate: result.gate });
}
