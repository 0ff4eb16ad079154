import { expect, onTestFinished, test, vi } from 'vitest';
import { withProgress } from '../../src/report/progress.js';
import { terminalOf } from '../../src/report/terminal.js';

const TTY = { isTTY: true, columns: 90 };

test.each([
  [TTY, {}, { colour: true, columns: 90 }],
  [{ isTTY: true, columns: 300 }, { NO_COLOR: '1' }, { colour: false, columns: 120 }],
  [TTY, { NO_COLOR: '' }, { colour: true }],
  [TTY, { TERM: 'dumb' }, { colour: false }],
  [TTY, { FORCE_COLOR: '0' }, { colour: false }],
  [{}, {}, { colour: false, columns: Number.POSITIVE_INFINITY }],
  [{}, { FORCE_COLOR: '1', COLUMNS: '70' }, { colour: true, columns: 70 }],
])('%j with %j', (stream, env, expected) => {
  expect(terminalOf(stream, env)).toMatchObject(expected);
});

async function progressOn(stream) {
  vi.stubEnv('TERM', 'xterm');
  onTestFinished(() => void vi.unstubAllEnvs());
  const written = [];
  const failing = withProgress({ ...stream, write: (text) => written.push(text) }, async (onProgress) => {
    onProgress({ kind: 'status', text: 'Starting\u0007' });
    onProgress({
      kind: 'step',
      done: 1,
      total: 2,
      url: 'http://localhost/cart',
      viewport: '375x667',
      blocked: true,
    });
    throw new Error('stopped');
  });
  await expect(failing).rejects.toThrow('stopped');
  return written.join('');
}

test('progress is plain lines in a pipe', async () => {
  expect(await progressOn({})).toBe('Starting\n[1/2] http://localhost/cart at 375x667: blocked\n');
});

test('progress is one line on a terminal, cut to fit and cleared even after a failure', async () => {
  const frames = (await progressOn({ isTTY: true, columns: 23 })).split('\r\u001b[2K');
  expect(frames).toEqual(['', 'Starting', '[1/2] http://localhost', '']);
});

test('a lasting status stays on a terminal, whole', async () => {
  const written = [];
  const text = 'Not resuming the run. '.repeat(9).trim();
  await withProgress({ ...TTY, write: (part) => written.push(part) }, async (onProgress) => {
    onProgress({ kind: 'status', text, lasting: true });
    onProgress({ kind: 'status', text: 'Starting' });
  });
  expect(written.join('')).toContain(`${text}\n`);
});
