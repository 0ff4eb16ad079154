// The `webServer` setting: start the app, wait until it answers, stop it afterwards.
import { spawn } from 'node:child_process';
import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import { messageOf, UserError } from '../../core/errors.js';
import type { WebServer } from '../../core/settings.js';
import { kindOfPath } from '../../io/read.js';
import { treeSignaller } from '../process-tree.js';
import { guardShutdown } from '../shutdown.js';
import { get } from './get.js';

const FIRST_PROBE_MS = 5000;
const POLL_MS = 100;
/** How long the app has to end by itself; less when uxray is already exiting and can only block. */
const GRACE_MS = 5000;
const GRACE_AT_EXIT_MS = 300;
const KEPT_OUTPUT_CHARS = 4000;
const SHOWN_OUTPUT_LINES = 15;

/** A 404 is an app that is up. A 5xx is often a proxy whose app is not. */
async function answers(address: string, signal: AbortSignal): Promise<boolean> {
  // Nothing of the answer is used, and development certificates are seldom trusted.
  const options = { signal, headers: { accept: 'text/html,*/*' }, rejectUnauthorized: false };
  const response = await get(new URL(address), options).catch(() => undefined);
  response?.destroy();
  return (response?.statusCode ?? 500) < 500;
}

function startCommand(command: string, cwd: string) {
  // Its input stays open, since some servers quit when that ends. BROWSER keeps them from opening a window.
  const env = { ...process.env, BROWSER: 'none' };
  const child = spawn(command, {
    cwd,
    env,
    shell: true,
    detached: process.platform !== 'win32',
    windowsHide: true,
  });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (text) => {
      output = (output + text).slice(-KEPT_OUTPUT_CHARS);
    });
  }
  // `close` waits for all who share the output, so a server that the shell put in the background counts.
  const ended = new Promise<string>((resolve) => {
    child.on('error', (error) => resolve(`could not be started (${messageOf(error)})`));
    child.on('close', (status, signal) => resolve(`ended with ${signal ?? `status ${status}`}`));
  });
  const signaller = () => (child.pid === undefined ? () => {} : treeSignaller(child.pid));
  const release = guardShutdown(() => {
    const send = signaller();
    send('SIGTERM');
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, GRACE_AT_EXIT_MS);
    send('SIGKILL');
  });

  async function stop(): Promise<void> {
    const send = signaller();
    for (const signal of ['SIGTERM', 'SIGKILL'] as const) {
      send(signal);
      await Promise.race([ended, sleep(GRACE_MS, undefined, { ref: false })]);
    }
    for (const stream of child.stdio) stream?.destroy();
    release();
  }
  let stopping: Promise<void> | undefined;
  return { ended, output: () => output, stop: () => (stopping ??= stop()) };
}

function describeOutput(output: string): string {
  const lines = stripVTControlCharacters(output)
    .split(/[\r\n]+/)
    .filter((line) => line.trim());
  if (lines.length === 0) return 'It printed nothing.';
  return ['Its last output:', ...lines.slice(-SHOWN_OUTPUT_LINES).map((line) => `  ${line}`)].join('\n');
}

/** An app that already answers is used as it is, and left running. */
export async function startWebServer(
  { command, url, timeout, cwd: appFolder = '.' }: WebServer,
  { cwd }: { cwd: string },
): Promise<{ stop(): Promise<void> }> {
  if (await answers(url, AbortSignal.timeout(FIRST_PROBE_MS))) return { stop: async () => {} };
  const folder = resolve(cwd, appFolder);
  if ((await kindOfPath(folder)) !== 'folder') {
    throw new UserError('web-server-failed', {
      message: `Cannot start the app in ${folder}: there is no such folder.`,
      next: 'Mend webServer.cwd in the config.',
    });
  }

  const app = startCommand(command, folder);
  const deadline = AbortSignal.timeout(Math.ceil(timeout * 1000));
  let ending: string | undefined;
  void app.ended.then((how) => {
    ending = how;
  });
  while (!deadline.aborted && !ending) {
    if (await answers(url, deadline)) return { stop: app.stop };
    await sleep(POLL_MS);
  }

  // The command is not quoted, since it may set a token.
  const failure = new UserError('web-server-failed', {
    message: ending
      ? `The webServer command ${ending} before ${url} answered.`
      : `${url} did not answer within ${timeout}s of starting the webServer command.`,
    reason: describeOutput(app.output()),
    next: ending
      ? `Run the command yourself in ${folder}. It has to keep running in the foreground.`
      : 'Check that webServer.url has the port that the app prints, or raise webServer.timeout.',
  });
  await app.stop();
  throw failure;
}
