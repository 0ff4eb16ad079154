import type { Command } from 'commander';
import { examples } from '../help.js';
import { addSettingFlags, collect } from '../options.js';
import { print, printJson, statusOf } from '../output.js';

interface BaselineFlags {
  name?: string;
  page?: string[];
  config?: string;
  dryRun?: boolean;
  verbose?: boolean;
  json?: boolean;
}

async function load() {
  const { terminalOf } = await import('../../report/terminal.js');
  return {
    ...(await import('../../workflows/baseline.js')),
    ...(await import('../../report/baseline.js')),
    terminal: terminalOf(process.stdout),
  };
}

function addChange(parent: Command, verb: string, description: string, pageHelp: string): Command {
  const command = parent
    .command(verb)
    .description(description)
    .argument('[run]', 'a run folder or id (default: the newest audit)')
    .option('--name <name>', 'the baseline (default: the baseline setting, or main)')
    .option('--page <route>', `${pageHelp}; repeatable`, collect)
    .option('--json', 'print one JSON document');
  return addSettingFlags(command, []);
}

export function addBaselineCommand(program: Command): void {
  const baseline = program
    .command('baseline')
    .description('keep a run in git, for later runs to be compared with')
    .addHelpText(
      'after',
      examples(
        'uxray baseline accept',
        'uxray baseline accept --page /cart',
        'uxray baseline prune --dry-run',
      ),
    );

  addChange(
    baseline,
    'accept',
    'promote a finished run, without capturing again',
    'only this route or journey',
  ).action(async (run: string | undefined, { name, page, config, json }: BaselineFlags) => {
    const { acceptBaseline, changeDocument, renderAcceptance, terminal } = await load();
    const result = await acceptBaseline(run, { name, pages: page, config });
    if (json) printJson(changeDocument(result));
    else print(renderAcceptance(result, terminal));
    process.exitCode = statusOf({ failed: result.leftOut.some(({ outcome }) => outcome === 'blocked') });
  });

  baseline
    .command('list')
    .description('show the accepted baselines and their pages')
    .option('--verbose', 'list every page')
    .option('--json', 'print one JSON document')
    .action(async ({ json, verbose }: BaselineFlags) => {
      const { listBaselines, baselinesDocument, renderBaselines, terminal } = await load();
      const baselines = await listBaselines();
      if (json) printJson(baselinesDocument(baselines));
      else print(renderBaselines(baselines, terminal, verbose));
      process.exitCode = statusOf({ failed: baselines.some(({ problem }) => problem) });
    });

  addChange(
    baseline,
    'prune',
    'remove the pages that a run no longer has',
    'remove this route or journey instead',
  )
    .option('--dry-run', 'only say what would be removed')
    .action(async (run: string | undefined, { name, page, config, dryRun, json }: BaselineFlags) => {
      const { pruneBaseline, changeDocument, renderPruning, terminal } = await load();
      const result = await pruneBaseline(run, { name, pages: page, config, dryRun });
      if (json) printJson(changeDocument(result));
      else print(renderPruning(result, terminal));
    });
}
