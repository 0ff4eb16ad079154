import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writeHtmlReport } from '../../../src/workflows/report/html.js';
import { recordScoreHistory } from '../../../src/workflows/report/scores.js';
import { verify } from '../../../src/workflows/verify.js';
import { tempDir } from '../../support/files.js';
import {
  BOX,
  colourIn,
  eventually,
  finding,
  fingerprint,
  on,
  openReport,
  pagePng,
  step,
  storeRun,
} from './support.js';

const [BLUE, GREEN] = await Promise.all(['#0000ff', '#00ff00'].map(pagePng));
const cart = step('cart');
const phone = step('home', { viewport: { width: 375, height: 667 } });
const titles = (page) => () => page.locator('.finding h2').allTextContents();

function shop() {
  const cause = { declaration: 'width: 400px', selector: '.card', file: 'app.css', line: 41 };
  const findings = [
    finding(1, [on(phone, { widths: [320, 590] })], { severity: 'low', status: 'known' }),
    finding(2, [on(cart, { measured: { overflowPx: 41 } })], { severity: 'critical', status: 'new', cause }),
    finding(3, [on(cart, { box: { x: 20, y: 20, w: 90, h: 30 } }), on(phone)], {
      status: 'new',
      source: 'axe',
      category: 'accessibility',
      checkId: 'axe-label',
    }),
    finding(4, [on(phone, { baseline: { screenshot: 'screenshots/cart.png', box: BOX } })], {
      severity: 'medium',
      status: 'new',
      category: 'regression',
    }),
  ];
  const blocker = { kind: 'http_error', note: 'It answered 404.', next: 'Check the address.' };
  return writeHtmlReport(
    storeRun({
      steps: [cart, phone, step('gone', { outcome: 'blocked', blocker, screenshots: [] })],
      findings,
      notSeen: [{ kind: 'frame', note: 'A frame could not be read.', steps: ['cart'] }],
      files: { 'screenshots/cart.png': BLUE, 'screenshots/home.png': GREEN },
    }),
  );
}

test('opens on the verdict and the worst finding, with its fault outlined, its cause and its fix', async () => {
  const page = await openReport(await shop());
  expect(await page.locator('h1').textContent()).toBe('Fix required');
  expect(await titles(page)()).toEqual(['Fault 2', 'Fault 3', 'Fault 4', 'Fault 1']);
  const card = page.locator('.finding').first();
  expect(await card.innerText()).toMatch(
    /It loses 41 px\.\s+\.card { width: 400px }\s+app\.css:41\s+Fix: Use min-width\./,
  );
  const { y, height } = await card.locator('.fix').boundingBox();
  expect(y + height).toBeLessThan(800);
  await eventually(() => colourIn(card.locator('.outline'))).toBe('#0000ff');

  // The slider uncovers one side or the other of a regression, from the keyboard too.
  const change = page.locator('.slider');
  await change.getByRole('slider').press('End');
  await eventually(() => colourIn(change.locator('.outline').first())).toBe('#0000ff');
  await change.getByRole('slider').press('Home');
  await eventually(() => colourIn(change.locator('.outline').first())).toBe('#00ff00');

  const [strip, failing] = await Promise.all(
    ['.strip', '.strip i'].map((css) => page.locator(css).boundingBox()),
  );
  expect([failing.x - strip.x, failing.width / strip.width]).toEqual([0, expect.closeTo(0.25, 2)]);

  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  await page.getByRole('button', { name: 'Dark' }).click();
  await eventually(background).toBe('rgb(14, 15, 20)');

  await page.getByRole('link', { name: '1 screen could not be audited' }).click();
  await eventually(() => page.locator('main').innerText()).toMatch(
    /\/gone at 1000×800: It answered 404\.\s+Check the address\.[\s\S]+A frame could not be read\.\s+\/cart at/,
  );
});

test('filters and searches, and keeps that in the address', async () => {
  const page = await openReport(await shop());
  for (const [label, value, left] of [
    ['Category', 'accessibility', [3]],
    ['Rule', 'axe-label', [3]],
    ['Page', '/cart', [2, 3]],
    ['Viewport', '375x667', [3, 4, 1]],
    ['Source', 'measured', [2, 4, 1]],
    ['New or known', 'known', [1]],
  ]) {
    await page.getByLabel(label, { exact: true }).selectOption(value);
    await eventually(titles(page)).toEqual(left.map((number) => `Fault ${number}`));
    await page.getByLabel(label, { exact: true }).selectOption('');
  }
  await page.getByRole('button', { name: '1 Critical' }).click();
  await page.getByRole('button', { name: '1 Low' }).press('Enter');
  await eventually(titles(page)).toEqual(['Fault 2', 'Fault 1']);
  await page.keyboard.type('/APP.css 41');
  await eventually(titles(page)).toEqual(['Fault 2']);

  await page.reload();
  await eventually(titles(page)).toEqual(['Fault 2']);
  await page.getByRole('link', { name: 'Fault 2' }).press('Enter');
  await eventually(() => page.locator('h1:focus').allTextContents()).toEqual(['Fault 2']);
  expect(page.url()).toMatch(new RegExp(`#finding-${fingerprint(2)}$`));
  expect(await page.locator('.facts').innerText()).toMatch(/Overflow\s+41 px/);
  await page.goBack();
  await eventually(() => page.locator('a:focus').allTextContents()).toEqual(['Fault 2']);
  expect(await titles(page)()).toEqual(['Fault 2']);
});

test('links the boxes of a page and its list both ways', async () => {
  const page = await openReport(await shop(), '#page-cart');
  await page.locator('.mark.high .outline').click();
  await eventually(() => page.locator('.entry.chosen button b').allTextContents()).toEqual(['Fault 3']);
  await page.getByRole('button', { name: 'Fault 2' }).press('Enter');
  const chosen = page.locator('.mark.chosen.critical .outline');
  await eventually(async () => (await chosen.boundingBox()).y).toBeLessThan(760);
  expect(await page.locator('.number.chosen text').textContent()).toBe('1');
});

test('shows a journey as a filmstrip, with scores whose trend outlives the earlier runs', async () => {
  const effort = { clicks: 0, keys: 0, confirmations: 0 };
  const played = (index, text, status, more) =>
    step(`join-${index}`, { index, play: { walk: 'join', text, status, durationMs: 40, effort, ...more } });
  const failure = { kind: 'target-missing', reason: 'There is no "Pay".', next: 'Add it.' };
  const steps = [
    {
      ...played(0, 'Click "Join"', 'pass', { node: 1 }),
      files: { before: 'before.json' },
      screenshotsBefore: cart.screenshots,
    },
    played(1, 'Click "Pay"', 'fail', { failure }),
  ];
  const journey = { id: 'join', name: 'Join', tags: [], file: 'join.yaml', stepCount: 2 };
  const runs = tempDir();
  let previous: { runId: string; score: number } | undefined;
  for (const [id, score] of [
    ['a', 90],
    ['b', 70],
    ['c', 20],
  ]) {
    const losses = [{ step: 2, points: 100 - score, reason: 'Could not finish.' }];
    const scores = {
      run_id: id,
      overall_score: score,
      previous_score: previous?.score ?? null,
      persona_scores: { 'power-user': score + 1, ...(id === 'c' && { reader: 59 }) },
      uxray: {
        previous_run: previous?.runId ?? null,
        not_judged: [],
        trace: [{ persona: 'power-user', score, walk: 'join', losses }],
      },
    };
    const files = {
      'scores.json': JSON.stringify(scores),
      'before.json': JSON.stringify({ nodes: [{}, { box: BOX }] }),
      'screenshots/cart.png': BLUE,
      'screenshots/join-1.png': GREEN,
    };
    const runDir = storeRun({
      id,
      dir: join(runs, id),
      steps,
      files,
      walks: [{ id: 'join', journey, startedAt: '2026-01-02T03:04:05.000Z' }],
    });
    await recordScoreHistory({ runDir, previous }, runs);
    if (previous) rmSync(join(runs, previous.runId), { recursive: true });
    previous = { runId: id, score };
  }

  const page = await openReport(await writeHtmlReport(join(runs, 'c')), '#journeys');
  const trends = await page.locator('.trend').evaluateAll((all) => all.map((trend) => trend.ariaLabel));
  expect(trends).toEqual(['Scores, oldest first: 90, 70, 20', 'Scores, oldest first: 91, 71, 21']);
  // Under 60 is poor, as in the terminal.
  expect(await page.locator('.score.bad h2').allTextContents()).toEqual(['Overall', 'Power user', 'Reader']);
  await page.getByText('Why Power user scores 20').click();
  expect(await page.locator('main').innerText()).toMatch(
    /Down 50[\s\S]+Stopped at step 2\. There is no "Pay"\.[\s\S]+1\. Click "Join"[\s\S]+−80\s+Step 2\. Could not finish/,
  );
  await eventually(() => colourIn(page.locator('.film .outline'))).toBe('#0000ff');
});

test('opens a verification on its criteria', async () => {
  const cwd = tempDir({
    'shots/Basket.png': BLUE,
    'criteria.md': `<visual_criteria>
      <criterion id="calm" weight="3" threshold="2" screen="Basket">It is calm & plain.</criterion>
      <criterion id="paid" weight="2" screen="Receipt">It says thanks.</criterion></visual_criteria>`,
  });
  const options = { cwd, criteria: 'criteria.md', screenshots: 'shots' };
  await expect(verify({ ...options, signal: AbortSignal.abort() })).rejects.toThrow(/aborted/);
  const { runDir } = await verify(options);
  const page = await openReport(await writeHtmlReport(runDir));
  expect(await page.locator('h1').textContent()).toBe('The criteria are not met');
  expect(await page.locator('.criterion').allInnerTexts()).toEqual([
    expect.stringMatching(
      /^paid\s+Not met\s+It says thanks\.\s+0 \/ 2[\s\S]+Receipt\s+The folder of screenshots has no Receipt\.png\.$/,
    ),
    expect.stringMatching(/^calm\s+Not graded\s+It is calm & plain\.\s+Needs 2 of 3/),
  ]);
  expect(await page.getByRole('img', { name: 'The top of Basket' }).count()).toBe(1);
});

test('draws only a few of 5,000 findings, and reaches each of them', async () => {
  const findings = Array.from({ length: 5000 }, (_, number) =>
    finding(number, [on(cart)], number === 4999 ? { severity: 'low', checkId: 'rare' } : {}),
  );
  const file = await writeHtmlReport(
    storeRun({ steps: [cart], findings, files: { 'screenshots/cart.png': BLUE } }),
  );
  const page = await openReport(file);
  expect(await titles(page)()).toEqual(['Fault 0', 'Fault 1', 'Fault 2', 'Fault 4999']);
  await page.getByRole('button', { name: 'List all' }).click();
  await page.getByRole('button', { name: 'Show more (4,976 left)' }).click();
  await eventually(() => page.locator('a:focus').allTextContents()).toEqual(['Fault 24']);
  expect(await page.locator('.finding').count()).toBe(48);
  await page.getByRole('searchbox').fill(fingerprint(4321));
  await eventually(titles(page)).toEqual(['Fault 4321']);
});
