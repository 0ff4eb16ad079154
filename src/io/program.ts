import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

const PROGRAM_TIMEOUT_MS = 15_000;

/** What a program prints, or nothing if it is missing or fails. */
export async function outputOf(
  program: string,
  args: string[],
  cwd: string,
  env: NodeJS.ProcessEnv,
): Promise<string> {
  const options = { cwd, env, timeout: PROGRAM_TIMEOUT_MS };
  return promisify(execFile)(program, args, options).then(
    ({ stdout }) => stdout.trim(),
    () => '',
  );
}
