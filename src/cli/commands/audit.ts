import type { Command } from 'commander';
import { examples } from '../help.js';
import {
  ACCESS_FLAGS,
  addSettingFlags,
  collect,
  GATE_FLAGS,
  JUDGE_FLAGS,
  PAGE_FLAGS,
  SITE_FLAGS,
  settingsFrom,
} from '../options.js';
import { addResultFlags, type ResultFlags, showProgress, showResult } from '../results.js';

interface AuditFlags extends ResultFlags {
  urls?: string;
  out?: string;
  journey?: string[];
  persona?: string[];
  fault?: string[];
  shard?: string;
  resume?: boolean;
}

/** From here on, a status says which signal ended the process. */
const SIGNALLED = 128;

function adviseOnInterruption(status: number): void {
  if (status > SIGNALLED)
    process.stderr.write('\nInterrupted. The finished pages are kept: add --resume to go on.\n');
}

export function addAuditCommand(program: Command): void {
  const command = program
    .command('audit')
    .description('open pages in a browser, keep the evidence, and report what is wrong')
    .argument('[targets...]', 'addresses, HTML files or folders')
    .option('--urls <file>', 'a file with one more target on each line')
    .option('--journey <file>', 'walk this journey, or all in this folder; repeatable', collect)
    .option('--persona <name>', 'replay journeys as this persona, or as "all"; repeatable', collect)
    .option(
      '--fault <kind>',
      'replay steps with their requests failing (errors) or delayed (slow); repeatable',
      collect,
    )
    .option('--out <dir>', 'the folder for this run (default: a new one in .uxray/runs)')
    .option('--shard <i/n>', 'audit one share of the pages, for "uxray merge" to join')
    .option('--resume', 'go on with an interrupted run, without repeating its finished pages')
    .addHelpText(
      'after',
      examples(
        'uxray audit http://localhost:3000 http://localhost:3000/cart',
        'uxray audit dist --viewport 375x667 --fail-on high',
        'uxray audit dist --baseline main --fail-on medium --new-only',
        'uxray audit http://localhost:3000 --crawl --exclude /admin --sample 3',
        'uxray audit --storybook storybook-static',
        'uxray audit --urls pages.txt --dismiss "#accept-cookies" --json',
        'uxray audit --journey journeys/sign-up.yaml --base-url http://localhost:3000 --persona all',
      ),
    );
  addResultFlags(command);
  addSettingFlags(command, [
    ...SITE_FLAGS,
    ...GATE_FLAGS,
    'failOnModel',
    ...JUDGE_FLAGS,
    'baseUrl',
    'viewports',
    'deviceScale',
    'sweep',
    'stress',
    'preset',
    ...PAGE_FLAGS,
    ...ACCESS_FLAGS,
    'concurrency',
  ]);

  command.action(async (targets: string[], flags: AuditFlags) => {
    const { audit } = await import('../../workflows/audit.js');
    const options = {
      ...settingsFrom(flags),
      urlsFile: flags.urls,
      out: flags.out,
      journeys: flags.journey,
      personas: flags.persona,
      faults: flags.fault,
      shard: flags.shard,
      resume: flags.resume,
    };
    process.once('exit', adviseOnInterruption);
    await showResult(await showProgress((onProgress) => audit(targets, { ...options, onProgress })), flags);
  });
}
