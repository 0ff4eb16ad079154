import { type Command, Option } from 'commander';
import type { Candidate } from '../../core/issue-sync.js';
import { plainLines } from '../../report/plain.js';
import { examples } from '../help.js';
import { print, printJson, statusOf, tellStatus, warn } from '../output.js';

interface TrackerFlags {
  tracker?: string;
  repo?: string;
  apiUrl?: string;
  reportUrl?: string;
  site?: string;
  json?: boolean;
}

interface SyncFlags extends TrackerFlags {
  apply?: boolean;
  minSeverity?: string;
  maxNew?: string;
  screenshots: boolean;
  verbose?: boolean;
}

function addTrackerFlags(command: Command): Command {
  return command
    .option('--tracker <kind>', 'github or gitlab (default: by the git remote)')
    .option('--repo <owner/name>', 'the repository (default: the git remote)')
    .option('--api-url <url>', 'the API of an enterprise or self-hosted tracker')
    .option('--report-url <url>', "where the run's folder or report.html is published, to link to")
    .option('--site <name>', 'a name for what was audited, in place of its host')
    .option('--json', 'print one JSON document');
}

async function pick(candidates: Candidate[]): Promise<string[]> {
  const { pickCandidates } = await import('../pick.js');
  return pickCandidates(candidates, process.stdin, process.stderr);
}

async function sync(run: string | undefined, { json, verbose, ...flags }: SyncFlags): Promise<void> {
  const { syncIssues } = await import('../../workflows/issues.js');
  const { renderSync, syncDocument } = await import('../../report/issues.js');
  const { terminalOf } = await import('../../report/terminal.js');
  // Some CI systems give a job a terminal at which nobody sits.
  const hasPerson = process.stdin.isTTY && process.stderr.isTTY && !process.env.CI && !json;
  const asks = hasPerson && flags.apply && flags.minSeverity === undefined;

  const result = await syncIssues(run, { ...flags, pick: asks ? pick : undefined, onProgress: tellStatus });
  warn(result.warnings);
  if (json) printJson(syncDocument(result));
  else print(renderSync(result, terminalOf(process.stdout), verbose));
  process.exitCode = statusOf({ failed: result.items.some(({ status }) => status === 'failed') });
}

async function comment(
  run: string | undefined,
  { json, pr, ...flags }: TrackerFlags & { pr: string; dryRun?: boolean },
): Promise<void> {
  const { commentOnPull } = await import('../../workflows/issues.js');
  const { pullCommentDocument, renderPullComment } = await import('../../report/issues.js');
  const result = await commentOnPull(run, { ...flags, pull: pr, onProgress: tellStatus });
  if (json) printJson(pullCommentDocument(result));
  else print(plainLines(renderPullComment(result)));
}

export function addIssuesCommand(program: Command): void {
  const issues = program
    .command('issues')
    .description('keep issues on GitHub or GitLab true to the findings');

  const syncCommand = issues
    .command('sync')
    .description('open an issue for each problem, and close it when the problem is gone')
    .argument('[run]', 'a run, findings file, signal report or scores.json (default: the newest)')
    .option('--apply', 'write to the tracker; without it, only print the plan')
    .option('--min-severity <severity>', 'the least that gets a new issue (default: high)')
    .option('--max-new <n>', 'new issues in one sync at most (default: 25)')
    .option('--no-screenshots', 'upload no crops to GitLab')
    .option('--verbose', 'also list everything that stays as it is')
    .addHelpText(
      'after',
      examples(
        'uxray issues sync',
        'uxray issues sync --apply --min-severity medium',
        'uxray issues sync sat/runs/run-20260508-090000 --tracker gitlab --repo acme/shop',
      ),
    );
  addTrackerFlags(syncCommand).action(sync);

  const commentCommand = issues
    .command('comment')
    .description('keep one comment with the new and fixed findings on a pull or merge request')
    .argument('[run]', 'a run folder or id (default: the newest audit)')
    .requiredOption('--pr <number>', 'the pull request or merge request')
    .option('--dry-run', 'only print the comment')
    // Posting is the default, but whoever knows "sync" will type this.
    .addOption(new Option('--apply').hideHelp().conflicts('dryRun'))
    .addHelpText('after', examples('uxray audit dist --baseline main && uxray issues comment --pr 42'));
  addTrackerFlags(commentCommand).action(comment);
}
