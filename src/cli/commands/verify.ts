import { join } from 'node:path';
import { type Command, Option } from 'commander';
import type { VerifyResult } from '../../workflows/verify.js';
import { examples } from '../help.js';
import { ACCESS_FLAGS, addSettingFlags, collect, JUDGE_FLAGS, PAGE_FLAGS, settingsFrom } from '../options.js';
import { print, printJson, statusOf, tell } from '../output.js';
import { showProgress } from '../results.js';

interface VerifyFlags {
  criteria?: string;
  epic?: string;
  apply?: boolean;
  changed?: string[];
  tracker?: string;
  repo?: string;
  apiUrl?: string;
  verifyCommand?: string;
  screenshots?: string;
  ios?: boolean;
  journey?: string[];
  out?: string;
  failOn?: 'reject';
  json?: boolean;
}

/** On stderr, since stdout holds the verdict and nothing else. */
async function tellAround({ warnings, judge, runDir, screenshotDir, epic }: VerifyResult): Promise<void> {
  const { createWriter, shortPath, terminalOf } = await import('../../report/terminal.js');
  const { writeJudge } = await import('../../report/judge.js');
  const { HTML_REPORT_FILE } = await import('../../workflows/report/html.js');
  const out = createWriter({ ...terminalOf(process.stderr), colour: false });
  for (const warning of warnings) out.line(0, [`Warning: ${warning}`]);
  if (runDir) out.field('Run', shortPath(runDir, process.cwd()));
  if (runDir) out.field('Report', shortPath(join(runDir, HTML_REPORT_FILE), process.cwd()));
  if (screenshotDir) out.field('Screens', shortPath(screenshotDir, process.cwd()));
  if (judge) writeJudge(out, judge);
  if (out.text().trim()) tell(out.text());
  if (epic) tell((await import('../../report/epic.js')).renderEpicOutcome(epic));
}

export function addVerifyCommand(program: Command): void {
  const command = program
    .command('verify')
    .description("grade an app's screens against visual criteria, and print the verdict as XML")
    .option('--criteria <file>', "an epic's Markdown, or the bare <visual_criteria> block")
    .option('--epic <number>', 'the issue that holds the criteria, in place of --criteria')
    .option('--screenshots <dir>', 'a folder of <screen>.png files, in place of --base-url')
    .option('--ios', 'the app on the iOS simulator, in place of --base-url')
    .option('--journey <file>', 'a journey whose "screen" steps name screens; repeatable', collect)
    .option(
      '--changed <glob>',
      'unless the commit changed such a file, do nothing and exit 0; repeatable',
      collect,
    )
    .option('--apply', 'post the verdict on the epic and file refinements (default: print them)')
    .option('--tracker <kind>', 'github or gitlab (default: by the git remote)')
    .option('--repo <owner/name>', 'the repository of the epic (default: the git remote)')
    .option('--api-url <url>', 'the API of an enterprise or self-hosted tracker')
    .option('--verify-command <command>', 'the command that a refinement says to run (default: this one)')
    .option('--out <dir>', 'the folder for this run (default: a new one in .uxray/runs)')
    .addOption(
      new Option(
        '--fail-on <verdict>',
        'exit 2 on REJECT, and on N/A unless --changed skipped the commit',
      ).choices(['reject']),
    )
    .option('--json', 'print one JSON document')
    .addHelpText(
      'after',
      examples(
        'uxray verify --criteria epic.md --base-url http://localhost:3000 --fail-on reject',
        'uxray verify --criteria epic.md --screenshots shots --judge anthropic',
        'uxray verify --criteria epic.md --ios --judge agent',
        'uxray verify --epic 41 --base-url http://localhost:3000 --changed "src/ui/**" --apply',
      ),
    );
  addSettingFlags(command, [
    'baseUrl',
    ...JUDGE_FLAGS,
    'viewports',
    'deviceScale',
    ...PAGE_FLAGS,
    ...ACCESS_FLAGS,
  ]);

  command.action(async ({ failOn, ios, ...flags }: VerifyFlags) => {
    const { verify } = await import('../../workflows/verify.js');
    const { renderVerdict } = await import('../../report/verdict.js');
    const { judgeDocument } = await import('../../report/judged.js');
    const { criteria, screenshots, journey, out } = flags;
    const { epic, apply, changed, tracker, repo, apiUrl, verifyCommand } = flags;
    const options = { ...settingsFrom(flags), criteria, screenshots, simulator: ios, journeys: journey, out };
    const onEpic = { epic, apply, changed, tracker, repo, apiUrl, verifyCommand };
    const result = await showProgress((onProgress) => verify({ ...options, ...onEpic, onProgress }));
    const { verdict, runDir = null, screenshotDir = null, judge, skipped = false } = result;
    await tellAround(result);
    if (skipped)
      tell(
        `Skipped: the commit changed no file of --changed, so nothing was graded${failOn ? ' and --fail-on does not apply' : ''}.`,
      );
    const more = {
      run_dir: runDir,
      screenshot_dir: screenshotDir,
      judge: judge ? judgeDocument(judge) : null,
      skipped,
      tracker: result.epic ?? null,
    };
    if (flags.json) printJson({ ...verdict, ...more });
    else print(renderVerdict(verdict));
    process.exitCode = statusOf({
      failed: false,
      gate: failOn && { tripped: !skipped && verdict.decision !== 'PASS' },
    });
  });
}
