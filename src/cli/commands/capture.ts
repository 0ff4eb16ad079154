import type { Command } from 'commander';
import type { CaptureOptions } from '../../workflows/capture.js';
import { examples } from '../help.js';
import { ACCESS_FLAGS, addSettingFlags, PAGE_FLAGS, settingsFrom } from '../options.js';
import { printJson, statusOf, tell } from '../output.js';

export function addCaptureCommand(program: Command): void {
  const command = program
    .command('capture')
    .description("save one page's screenshot, styles and accessibility tree, and print a JSON summary")
    // Not required here: a missing address is a blocker, which the summary reports.
    .argument('[url]', 'the full address of a page that is being served')
    .option('--out <dir>', 'the folder for the files')
    .option('--task <id>', 'write under specifications/<id>/ui-verification (default: a slug of the page)')
    .option('--iteration <n>', "the task's iteration (default: the next unused one)")
    .option('--target <selector>', 'a component that must be there; it is measured with its contents')
    .option('--reference [png]', 'a design export that must be there (default: figma-expected.png)')
    .option('--tripwire [png]', 'compare the screenshot with a design export (default: the reference)')
    .option('--max-diff-ratio <ratio>', "the share of the tripwire's pixels that may differ (default: 0.05)")
    .option('--login', 'allow filling a sign-in form from UXRAY_LOGIN_* in .env or the environment')
    .option('--viewport <WxH>', 'the window size (default: 1280x1080)')
    .option('--width <px>', "the design frame's width, for a window 1080 high")
    .option('--session <name>', 'the name of this capture in the summary')
    .option('--json', 'print one JSON document, as this command always does')
    .addHelpText(
      'after',
      examples(
        'uxray capture http://localhost:3000/cart --task shop-12 --target "#basket"',
        'uxray capture http://localhost:3000/cart --out shots/cart --width 1440 --tripwire cart.png',
        'uxray capture http://localhost:3000/account --login',
      ),
    );
  addSettingFlags(command, ['deviceScale', ...PAGE_FLAGS, ...ACCESS_FLAGS]);

  command.action(async (url: string | undefined, flags: CaptureOptions) => {
    const { capture } = await import('../../workflows/capture.js');
    const summary = await capture(url, { ...flags, ...settingsFrom({ ...flags, viewport: undefined }) });
    printJson(summary);
    for (const { kind, note } of summary.blockers) tell(`Blocked (${kind}): ${note}`);
    process.exitCode = statusOf({ failed: summary.status === 'blocked' });
  });
}
