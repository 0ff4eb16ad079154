// Runs other programs: never through a shell, never without a deadline, and never beyond uxray's own end.
import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { once } from 'node:events';
import { codeOf, messageOf, UserError } from '../../core/errors.js';
import { collapseSpace, quote, truncate } from '../../core/text.js';
import { treeSignaller } from '../process-tree.js';
import { guardShutdown } from '../shutdown.js';
import { UnhealthyError } from './unhealthy.js';

/** The end of a longer log is kept. */
const MAX_OUTPUT_CHARS = 2 ** 24;
const MAX_REASON_CHARS = 300;

export interface Host {
  cwd: string;
  env: Record<string, string | undefined>;
  onProgress?: (message: string) => void;
}

export interface Program {
  /** The executable, then its arguments. */
  command: readonly string[];
  /** The user's next step when it cannot be started. */
  ifMissing: string;
}

export interface Running {
  child: ChildProcessWithoutNullStreams;
  /** Ends the program and all that it has started. */
  kill(): void;
}

export interface Ended {
  ok: boolean;
  stdout: string;
  stderr: string;
}

export async function startProgram({ command, ifMissing }: Program, { cwd, env }: Host): Promise<Running> {
  const [file = '', ...args] = command;
  try {
    // A group of its own lets us reach the children of a wrapper such as npx.
    const child = spawn(file, args, { cwd, env, detached: process.platform !== 'win32' });
    await once(child, 'spawn');
    // A program that ends without reading its input is reported by its exit.
    child.stdin.on('error', () => {});
    const killTree = () => child.pid && treeSignaller(child.pid)('SIGKILL');
    const release = guardShutdown(killTree);
    child.once('close', release);
    return { child, kill: killTree };
  } catch (error) {
    throw new UserError('missing-program', {
      message: `Cannot start ${quote(file, 200)}.`,
      reason: codeOf(error) === 'ENOENT' ? 'There is no such program.' : messageOf(error),
      next: ifMissing,
      cause: error,
    });
  }
}

/** Starts collecting, and returns what has come so far whenever asked. */
export function textOf(stream: NodeJS.ReadableStream): () => string {
  let text = '';
  stream.setEncoding('utf8').on('data', (chunk: string) => {
    text = (text + chunk).slice(-MAX_OUTPUT_CHARS);
  });
  return () => text;
}

/** `task` names the work in a reason, as in "the build". */
export async function runProgram(
  program: Program & { task: string; seconds: number },
  host: Host,
): Promise<Ended> {
  const { child, kill } = await startProgram(program, host);
  const [stdout, stderr] = [textOf(child.stdout), textOf(child.stderr)];
  child.stdin.end();
  try {
    const signal = AbortSignal.timeout(Math.ceil(program.seconds * 1000));
    const [status] = await once(child, 'close', { signal });
    return { ok: status === 0, stdout: stdout(), stderr: stderr() };
  } catch (error) {
    kill();
    throw new UnhealthyError(`${program.task} did not end within ${program.seconds} s`, { cause: error });
  }
}

/** The line of a log that best says what went wrong. */
export function gistOf(log: string): string {
  const lines = log.split('\n').filter((line) => line.trim());
  const line = lines.find((candidate) => /\berror:/i.test(candidate)) ?? lines.at(-1) ?? 'no reason given';
  return truncate(collapseSpace(line), MAX_REASON_CHARS);
}
