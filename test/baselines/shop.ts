// A small site, audited a few times in a real browser. The cases work on copies of those runs.
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { audit } from '../../src/workflows/audit.js';
import { filesUnder, readJson, tempDir } from '../support/files.js';
import { page, startSite } from '../support/site.js';

const FIELD = '<input id="code">';
const FAINT = '<p id="terms" style="color:#ccc">Terms apply</p>';
const link = (request) => `<p><a href="http://${request.headers.host}/cart">Cart</a></p>`;
const served = (html) => (request, response) =>
  response.writeHead(200, { 'content-type': 'text/html' }).end(page(link(request) + html));
const LOGIN_WALL = (_request, response) => response.writeHead(401).end('Sign in');

const OLD = {
  '/': served(`<p>Price $10</p>${FAINT}`),
  '/cart': served(`<p>Cart</p>${FIELD}`),
  '/wall': LOGIN_WALL,
};
/** The price changes, the field gets a label, and a new page has an old fault. */
export const NEW = {
  '/': served(`<p>Price $12</p>${FAINT}`),
  '/cart': served('<p>Cart</p><input id="code" aria-label="Code">'),
  '/help': served(FAINT),
};

export const QUICK = { viewports: ['480x320'], config: false };

/** Runs `old`, `again` (the same on another port, with a wall) and `new` (compared with `old`). */
export async function auditShop() {
  const root = mkdtempSync(join(tmpdir(), 'uxray-test-'));
  const run = async (out, routes, paths, options) => {
    const site = await startSite(routes);
    return audit(paths.map(site.url), { ...QUICK, cwd: root, out, ...options }).finally(site.close);
  };
  const [old, again] = await Promise.all([
    run('old', OLD, ['/', '/cart']),
    run('again', OLD, ['/wall', '/cart', '/']),
  ]);
  const changed = await run('new', NEW, ['/', '/cart', '/help'], { baseline: 'old' });
  return {
    old,
    again,
    changed,
    /** A working folder with copies of the three runs. */
    copy() {
      const cwd = tempDir();
      cpSync(root, cwd, { recursive: true });
      return cwd;
    },
    remove: () => rmSync(root, { recursive: true, force: true }),
  };
}

export const contentsOf = (dir) =>
  Object.fromEntries(filesUnder(dir).map((path) => [relative(dir, path), readFileSync(path, 'latin1')]));

export function editJson(path, edit) {
  const data = readJson(path);
  edit(data);
  writeFileSync(path, JSON.stringify(data));
}
