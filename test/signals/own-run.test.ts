import { readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { readTrace } from '../../src/formats/signals/read-trace.js';
import { readImage } from '../../src/io/image.js';
import { audit } from '../../src/workflows/audit.js';
import { reflect } from '../../src/workflows/reflect.js';
import { tempDir } from '../support/files.js';

const page = (body) =>
  `<!doctype html><html lang="en"><title>Shop</title><body style="font:16px sans-serif"><main><h1>Shop</h1>${body}</main>`;

const FILES = {
  '.git/HEAD': '',
  'site/index.html': page('<p id="hello">Hello, undefined</p><a href="pay.html">Checkout</a>'),
  'site/pay.html': page(
    '<button id="pay" style="all:unset;display:block;width:80px;height:40px;background:#00f"></button><script>console.error("No till")</script>',
  ),
  'journeys/a.yaml': 'name: buy\nsteps:\n  - click: Checkout\n  - do: Juggle the oranges\n  - click: Pay\n',
  'journeys/b.yaml': 'name: Zahlung prüfen\nsteps:\n  - goto: /pay.html\n    highRes: true\n',
};

test('each walk has a valid trace, and its signals are the run’s findings on that walk', async () => {
  const cwd = tempDir(FILES);
  const { run, runDir } = await audit([], {
    cwd,
    journeys: 'journeys',
    baseUrl: 'site',
    viewports: '640x480',
  });
  const first = await reflect(run.id, { cwd });
  const second = await reflect(first.run.otherTraces[0], { cwd });

  const traces = [];
  for (const { trace, report, warnings } of [first, second]) {
    const read = await readTrace(trace.path);
    expect([...warnings, ...read.warnings]).toEqual([]);
    expect(z.uuidv4().parse(read.trace.id)).toBe(report.trace_id);
    expect(read.trace.session).toMatch(/^[a-z0-9-]+$/);
    const cited = report.signals.flatMap(({ evidence }) => evidence.screenshots);
    for (const name of cited) await readImage(join(dirname(trace.path), name));
    traces.push(read.trace);
  }
  const [buy, pay] = traces;
  expect(buy.id).not.toBe(pay.id);
  expect(buy.steps.map(({ outcome }) => outcome)).toEqual(['pass', 'fail', 'skip']);
  expect(buy.steps[0].console).toEqual([expect.stringMatching(/^\[ERROR\] No till @ .*pay\.html:1$/)]);
  expect(readFileSync(join(cwd, buy.steps[0].snapshot), 'utf8')).toContain('heading "Shop"');
  const { width, height } = await readImage(join(cwd, pay.steps[0].screenshot));
  expect(pay.steps[0]).toMatchObject({
    action: 'navigate',
    capture: { mode: 'high-res', resolution: `${width}x${height}` },
  });

  const tagged = ({ report }, tag) => report.signals.find(({ tags }) => tags.includes(tag));
  expect(tagged(first, 'leaked-value')).toMatchObject({ type: 'error', evidence: { steps: [0] } });
  expect(tagged(first, 'runner-issue').evidence.steps).toEqual([1]);
  expect(tagged(first, 'axe-button-name').evidence.screenshots).toEqual(['00_click.png']);
  expect(tagged(second, 'leaked-value')).toBeUndefined();
  expect(first.report.signals.flatMap(({ tags }) => tags)).not.toContain('trace-unnamed-control');
  for (const result of [first, second]) {
    const [{ screenshot, x, y, w, h }] = tagged(result, 'axe-button-name').evidence.bboxes;
    const picture = await readImage(join(dirname(result.trace.path), screenshot));
    const centre = ((y + (h >> 1)) * picture.width + x + (w >> 1)) * 4;
    expect([w, ...picture.data.subarray(centre, centre + 3)]).toEqual([80, 0, 0, 255]);
  }

  const [opening] = tagged(first, 'leaked-value').evidence.screenshots;
  rmSync(join(runDir, opening));
  const again = await reflect(runDir, { cwd });
  expect(again.warnings).toEqual([expect.stringContaining(opening)]);
  expect(tagged(again, 'leaked-value').evidence).toEqual({ steps: [0], screenshots: [] });
});
