// Runs that are built by hand, and their reports in a real browser.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import sharp from 'sharp';
import { expect, onTestFinished } from 'vitest';
import { countBySeverity, verdictOf } from '../../../src/core/severity.js';
import { sharedBrowser } from '../../support/browser.js';
import { tempDir } from '../../support/files.js';

export const BOX = { x: 500, y: 900, w: 120, h: 40 };

/** A white page of 1000 by 1200 with `BOX` in one colour. */
export function pagePng(colour) {
  const fault = { create: { width: BOX.w, height: BOX.h, channels: 3, background: colour } };
  return sharp({ create: { width: 1000, height: 1200, channels: 3, background: '#fff' } })
    .composite([{ input: fault, left: BOX.x, top: BOX.y }])
    .png()
    .toBuffer();
}

export const step = (name, more = {}) => ({
  name,
  index: 0,
  url: `http://shop.test/${name}`,
  route: `/${name}`,
  viewport: { width: 1000, height: 800 },
  action: { kind: 'goto' },
  outcome: 'seen',
  timings: {},
  screenshots: [{ path: `screenshots/${name}.png`, area: { x: 0, y: 0, w: 1000, h: 1200 }, scale: 1 }],
  files: {},
  notes: [],
  notSeen: [],
  ...more,
});

export const on = ({ url, viewport, index, play, screenshots }, more = {}) => ({
  url,
  viewport: `${viewport.width}x${viewport.height}`,
  step: index,
  walk: play?.walk,
  selector: '.card',
  frames: [],
  screenshot: screenshots[0].path,
  box: BOX,
  ...more,
});

export const fingerprint = (number) => String(number).padStart(16, '0');

export const finding = (number, occurrences, more = {}) => ({
  run_id: 'run',
  rubric_version: 'v2',
  severity: 'high',
  suggested_priority: 'high',
  check: 'clipped-text',
  checkId: 'clipped-text',
  fingerprint: fingerprint(number),
  evidence_path: 'run.json',
  scope: 'ui',
  locator: `main › card ${number}`,
  title: 'Text is cut off',
  description: 'It loses 41 px. Nobody can read it.',
  recommendation: 'Use `min-width`.',
  category: 'typography',
  source: 'measured',
  rule: `Fault ${number}`,
  summary: 'It loses 41 px.',
  occurrences,
  ...more,
});

/** Writes a finished run, and returns its folder. `files` are further files of it, by path. */
export function storeRun({
  steps,
  findings = [],
  files = {},
  walks,
  id = 'run',
  dir = tempDir(),
  ...evaluation
}) {
  const time = '2026-01-02T03:04:05.000Z';
  const tool = { uxray: '1.0.0', platform: 'linux' };
  const run = {
    format: 'uxray-run',
    version: 1,
    id,
    startedAt: time,
    finishedAt: time,
    tool,
    settings: {},
    walks,
    steps,
  };
  const header = {
    _meta: true,
    rubric_version: 'v2',
    run_id: id,
    evaluated_at: time,
    checks_applied: 1,
    collisions: 0,
  };
  const all = {
    'run.json': JSON.stringify(run),
    'findings.jsonl': [{ ...header, findings_count: findings.length }, ...findings]
      .map((line) => JSON.stringify(line))
      .join('\n'),
    'evaluation.json': JSON.stringify({
      version: 1,
      verdict: verdictOf(findings),
      counts: countBySeverity(findings),
      ignored: [],
      expired: [],
      notSeen: [],
      outcomes: {},
      ...evaluation,
    }),
    ...files,
  };
  mkdirSync(join(dir, 'screenshots'), { recursive: true });
  for (const [path, content] of Object.entries(all)) writeFileSync(join(dir, path), content);
  writeFileSync(join(dir, 'uxray-files.txt'), `${Object.keys(all).join('\n')}\n`);
  return dir;
}

/** The test fails if the page logs an error, breaks its policy or asks the network for anything. */
export async function openReport(file, hash = '', options = {}) {
  const context = await (await sharedBrowser()).newContext({
    viewport: { width: 1280, height: 800 },
    permissions: ['clipboard-read', 'clipboard-write'],
    ...options,
  });
  const page = await context.newPage();
  const troubles = [];
  page.on('pageerror', (error) => troubles.push(error.message));
  page.on('console', (message) => message.type() === 'error' && troubles.push(message.text()));
  page.on('request', (request) => /^(file|blob|data):/.test(request.url()) || troubles.push(request.url()));
  onTestFinished(async () => {
    await context.close();
    expect(troubles).toEqual([]);
  });
  await page.goto(`${pathToFileURL(file)}${hash}`);
  await page.getByRole('heading', { level: 1 }).waitFor();
  return page;
}

/** Waits for what the page renders a moment after an action. */
export const eventually = (read) => expect.poll(read, { timeout: 30_000 });

/** The colour on the screen at a share of the width of `locator`, half-way down it. */
export async function colourIn(locator, share = 0.5) {
  await locator.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await locator.boundingBox();
  const clip = { x: x + width * share, y: y + height / 2, width: 1, height: 1 };
  const pixel = await sharp(await locator.page().screenshot({ clip }))
    .raw()
    .toBuffer();
  return `#${pixel.subarray(0, 3).toString('hex')}`;
}
