import { execFile } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { findBrowsers } from '../../src/drivers/web/find-browser.js';
import { tempDir } from '../support/files.js';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

export const browserPath = () => [...findBrowsers(process.env.UXRAY_BROWSER, { headed: false })][0].path;

/** The examples of a page of the docs, by the file name in their first line. */
export function examplesIn(doc) {
  const text = readFileSync(join(ROOT, 'docs', doc), 'utf8');
  const blocks = text.matchAll(/^```\w+\n(?:\/\/|#) (\S+)\n(.*?)^```/gms);
  return Object.fromEntries(Array.from(blocks, ([, name, code]) => [name, code]));
}

/** A user's project that has uxray and Playwright Test installed. */
export function project(files, uxray = ROOT) {
  const dir = tempDir({ 'package.json': '{ "type": "module" }', ...files });
  mkdirSync(join(dir, 'node_modules'));
  symlinkSync(uxray, join(dir, 'node_modules/uxray'), 'junction');
  symlinkSync(join(ROOT, 'node_modules/@playwright'), join(dir, 'node_modules/@playwright'), 'junction');
  return dir;
}

export const node = (args, cwd, env = {}) =>
  new Promise((resolve) => {
    const options = { cwd, env: { ...process.env, ...env }, maxBuffer: 2 ** 26 };
    execFile(process.execPath, args, options, (error, stdout, stderr) =>
      resolve({ status: error ? error.code : 0, stdout, stderr }),
    );
  });
