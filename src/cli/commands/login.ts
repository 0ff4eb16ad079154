import type { Command } from 'commander';
import { plural } from '../../core/text.js';
import { plain } from '../../report/plain.js';
import { examples } from '../help.js';
import { addSettingFlags, settingsFrom } from '../options.js';
import { print, printJson, tellStatus } from '../output.js';

export function addLoginCommand(program: Command): void {
  const command = program
    .command('login')
    .description('open a window to sign in, and save the session for --storage-state')
    .argument('<url>', 'the sign-in page')
    .option('--out <file>', 'where to save the session (default: .uxray/auth/state.json)')
    .option('--json', 'print one JSON document')
    .addHelpText(
      'after',
      examples(
        'uxray login http://localhost:3000/login',
        'uxray audit http://localhost:3000/account --storage-state .uxray/auth/state.json',
      ),
    );
  addSettingFlags(command, ['locale', 'timeout', 'headers', 'ignoreHttpsErrors', 'localOnly', 'browser']);

  command.action(async (url: string, flags: { out?: string; json?: boolean }) => {
    const { login } = await import('../../workflows/login.js');
    const saved = await untilEnter((done) =>
      login(url, { ...settingsFrom(flags), out: flags.out, done, onProgress: tellStatus }),
    );
    if (flags.json) return printJson(saved);
    const storage = saved.origins > 0 ? ` and the storage of ${plural(saved.origins, 'origin')}` : '';
    print(`Saved ${plural(saved.cookies, 'cookie')}${storage} in ${plain(saved.path)}`);
    print(
      'Pass that file to --storage-state. It is as good as your password: keep it out of version control.',
    );
  });
}

/** The end of stdin is no Enter: with nobody at the keyboard, closing the window still finishes. */
async function untilEnter<T>(work: (enter: Promise<void>) => Promise<T>): Promise<T> {
  const enter = new Promise<void>((resolve) => {
    process.stdin.on('data', (typed) => /[\r\n]/.test(String(typed)) && resolve());
  });
  try {
    return await work(enter);
  } finally {
    process.stdin.destroy();
  }
}
