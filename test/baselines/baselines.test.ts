import { spawnSync } from 'node:child_process';
import {
  cpSync,
  existsSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { acceptBaseline, audit, diff, evaluate, listBaselines, pruneBaseline } from '../../src/index.js';
import { encodePng, readImage } from '../../src/io/image.js';
import { uxray } from '../support/cli.js';
import { readJson, tempDir } from '../support/files.js';
import { page, serve } from '../support/site.js';
import { auditShop, contentsOf, editJson, NEW, QUICK } from './shop.js';

let shop = { remove() {} };
beforeAll(async () => {
  shop = await auditShop();
}, 180_000);
afterAll(() => shop.remove());

const MAIN = '.uxray/baselines/main';
const statuses = ({ findings }) =>
  Object.fromEntries(findings.map(({ checkId, status, newBecause }) => [checkId, newBecause ?? status]));
const ids = (findings) => findings.map(({ checkId }) => checkId);
const refusal = (code, next = '') => ({ code, next: expect.stringContaining(next) });

async function accepted() {
  const cwd = shop.copy();
  await acceptBaseline('old', { cwd });
  const edit = (change) => editJson(join(cwd, MAIN, 'baseline.json'), change);
  return { cwd, dir: join(cwd, MAIN), edit };
}

describe('a run with a baseline', () => {
  test('marks findings new, known and fixed, across ports', () => {
    expect(statuses(shop.changed)).toEqual({ 'regression-text': 'new', 'axe-color-contrast': 'known' });
    expect(shop.changed.baseline).toMatchObject({
      counts: { new: 1, known: 1, fixed: 1 },
      fixed: [{ checkId: 'axe-label', pages: ['/cart at 480x320'] }],
      newPages: ['/help at 480x320'],
      warnings: [],
    });
  });

  test('has a crop of each side of a regression', async () => {
    const [{ crops, baseline, box }] = shop.changed.findings.find(
      ({ category }) => category === 'regression',
    ).occurrences;
    const [before, after] = await Promise.all(
      [crops.before, crops.after].map((path) => readImage(join(shop.changed.runDir, path))),
    );
    expect(baseline).toMatchObject({ screenshot: 'baseline/index-480x320.png', box: { y: box.y } });
    expect(after.height).toBe(box.h + 64);
    expect(Buffer.compare(before.data, after.data)).not.toBe(0);
  });

  test('evaluates to the same bytes when the baseline is gone, though the environment still names it', async () => {
    const cwd = shop.copy();
    const results = () => ({ ...contentsOf(join(cwd, 'new')), 'uxray-files.txt': '' });
    const before = results();
    rmSync(join(cwd, 'old'), { recursive: true });
    await evaluate('new', { cwd, env: { UXRAY_BASELINE: 'old' } });
    expect(results()).toEqual(before);
  });

  test('a known finding is new on a page that was sound, and when rated worse', async () => {
    const { cwd, edit } = await accepted();
    edit(({ pages: [home, cart] }) => {
      cart.findings = [...home.findings.splice(0), { ...cart.findings[0], severity: 'low' }];
    });
    expect(statuses(await evaluate('again', { cwd, baseline: 'main' }))).toEqual({
      'axe-color-contrast': 'spread',
      'axe-label': 'worse',
    });
  });

  test.for([
    ['its check is off', { options: { checks: { 'axe-label': 'off' } } }],
    ['its page was blocked', { run: (run) => Object.assign(run.steps[1], { outcome: 'blocked' }) }],
    ['its page was not visited', { run: (run) => run.steps.splice(1, 1) }],
    ['its evidence is missing', { run: (run) => delete run.steps[1].files.axe }],
    ['a frame went unseen', { run: (run) => run.steps[1].notSeen.push({ kind: 'frame', note: 'Lost.' }) }],
    ['something more is masked', { run: (run) => run.settings.mask.push('input') }],
    ['it needs a sweep', { known: ({ pages }) => Object.assign(pages[1].findings[0], { under: 'sweep' }) }],
    [
      'it was at another viewport too',
      { known: ({ pages }) => pages.push({ ...pages[1], viewport: { width: 9, height: 9 } }) },
    ],
  ])('a finding is not fixed when %s', async ([, { options, run = () => {}, known = () => {} }]) => {
    const { cwd, edit } = await accepted();
    edit(known);
    editJson(join(cwd, 'new/run.json'), run);
    const { baseline } = await evaluate('new', { cwd, baseline: 'main', ...options });
    expect([baseline.fixed, ids(baseline.unconfirmed)]).toEqual([[], ['axe-label']]);
  });

  test('an ignored finding is not fixed, and another browser is a warning', async () => {
    const { cwd, edit } = await accepted();
    edit(({ pages }) => Object.assign(pages[0].conditions, { browser: '1.0' }));
    const ignore = [{ check: 'axe-label', selector: '#code', reason: 'Later' }];
    const { baseline } = await evaluate('again', { cwd, baseline: 'main', ignore });
    expect(baseline).toMatchObject({
      fixed: [],
      unconfirmed: [],
      warnings: [expect.stringContaining('browser version (1.0, now')],
    });
  });

  test('--new-only gates on new findings, and the terminal folds the known', async () => {
    const cwd = shop.copy();
    const [known, fresh] = await Promise.all(
      ['high', 'medium'].map((level) =>
        uxray(['evaluate', 'new', '--new-only', '--fail-on', level], {
          cwd: level === 'high' ? cwd : shop.copy(),
        }),
      ),
    );
    expect([known.status, fresh.status]).toEqual([0, 2]);
    expect(fresh.stdout).toMatch(
      /regression-text[\s\S]*Known from the baseline\n {2}- .*contrast.*\n\nFixed\n[\s\S]*1 new, 1 known, 1 fixed/,
    );
    await expect(evaluate('old', { cwd, newOnly: true })).rejects.toMatchObject(refusal('no-baseline'));
  });

  test('journey steps pair by what they do, so an inserted step shifts nothing', async () => {
    const { url } = await serve({
      '/': page(
        '<button onclick="this.nextSibling.textContent=\'Ordered\'">Buy</button><p role="status">Waiting</p>',
      ),
    });
    const cwd = tempDir({
      'a/buy.yaml': 'name: buy\nsteps:\n  - goto: /\n  - click: Buy\n',
      'b/buy.yaml': 'name: buy\nsteps:\n  - goto: /\n  - expect: Waiting\n  - click: Buy\n',
    });
    const options = { ...QUICK, cwd, baseUrl: url(), checks: { 'axe-violations': 'off' } };
    const first = await audit([], { ...options, journeys: 'a', keepRuns: 1 });
    const second = await audit([], { ...options, journeys: 'b', keepRuns: 1, baseline: first.run.id });
    expect(second.baseline).toMatchObject({
      counts: { new: 0 },
      newPages: [expect.stringContaining('buy: expect')],
      unseenPages: [],
    });
    expect(second.outcomes['buy.step-3'].regression).toBe('passed');
  });
});

describe('a bad baseline is refused before a browser starts', () => {
  const mend = 'uxray baseline accept';
  test.for([
    ['missing', ({ dir }) => rmSync(dir, { recursive: true }), refusal('baseline-not-found', mend)],
    ['empty', ({ edit }) => edit((file) => file.pages.splice(0)), refusal('empty-baseline', mend)],
    [
      'in conflict',
      ({ dir }) => writeFileSync(join(dir, 'baseline.json'), '<<<<<<< HEAD'),
      refusal('damaged-baseline', mend),
    ],
    [
      'without a snapshot',
      ({ dir }) => rmSync(join(dir, 'pages/index-480x320.json')),
      refusal('damaged-baseline', mend),
    ],
    [
      'with half a picture',
      ({ dir }) => truncateSync(join(dir, 'pages/index-480x320.png'), 900),
      refusal('damaged-baseline', mend),
    ],
    ['of other pages', ({ edit }) => edit((file) => file.pages.shift()), refusal('baseline-unpaired', mend)],
  ])('%s, and the command named mends it', async ([, spoil, error]) => {
    const baseline = await accepted();
    const { cwd, dir } = baseline;
    const whole = contentsOf(dir);
    const { url, requests } = await serve(NEW);
    spoil(baseline);
    await expect(
      audit(url(), { ...QUICK, cwd, baseline: 'main', browser: './absent' }),
    ).rejects.toMatchObject(error);
    expect(requests).toEqual([]);
    await acceptBaseline('old', { cwd });
    expect(contentsOf(dir)).toEqual(whole);
  });

  test('from a newer uxray, which accepting does not overwrite', async () => {
    const { cwd, edit } = await accepted();
    edit((file) => Object.assign(file, { version: 2 }));
    await expect(acceptBaseline('new', { cwd })).rejects.toMatchObject(refusal('newer-baseline', 'Update'));
  });

  test('as the place for the run', async () => {
    const cwd = shop.copy();
    const { url } = await serve(NEW);
    await expect(audit(url(), { cwd, baseline: 'old', out: './old/' })).rejects.toMatchObject(
      refusal('out-is-baseline'),
    );
  });
});

describe('accepting', () => {
  test('stores no host, port, time or id, and changes no byte for an unchanged site', async () => {
    const { cwd, dir } = await accepted();
    const files = contentsOf(dir);
    expect(Object.keys(files).sort()).toEqual([
      'baseline.json',
      'pages/cart-480x320.json',
      'pages/cart-480x320.png',
      'pages/index-480x320.json',
      'pages/index-480x320.png',
    ]);
    expect(Object.values(files).join()).not.toMatch(/127\.0\.0\.1|\d{4}-\d\d-\d\dT|\d{8}-\d{6}/);
    // Noise that the diff lets pass must not reach git either.
    editJson(join(cwd, 'again', shop.again.run.steps[2].files.snapshot), ({ nodes }) => {
      nodes.findLast(({ box }) => box).box.x += 0.2;
    });
    const result = await acceptBaseline('again', { cwd });
    expect(result).toMatchObject({ added: [], updated: [], leftOut: [{ page: '/wall at 480x320' }] });
    expect(contentsOf(dir)).toEqual(files);
  });

  test('page by page leaves the rest, and never keeps a regression as known', async () => {
    const { cwd, dir } = await accepted();
    writeFileSync(join(dir, 'README.md'), 'Ours');
    expect(await acceptBaseline('new', { cwd, pages: '/' })).toMatchObject({
      updated: ['/ at 480x320'],
      kept: ['/cart at 480x320'],
    });
    expect(readJson(join(dir, 'baseline.json')).pages.map(({ findings }) => ids(findings))).toEqual([
      ['axe-color-contrast'],
      ['axe-label'],
    ]);
    expect(readFileSync(join(dir, 'README.md'), 'utf8')).toBe('Ours');
    expect((await evaluate('new', { cwd, baseline: 'main' })).baseline.counts).toEqual({
      new: 0,
      known: 1,
      fixed: 1,
    });
    expect(existsSync(join(cwd, 'new/changes'))).toBe(false);
  });

  test('saves nothing of a login wall, an unknown page or a bad name', async () => {
    const cwd = shop.copy();
    await expect(acceptBaseline('again', { cwd, pages: '/wall' })).rejects.toMatchObject(
      refusal('nothing-to-accept'),
    );
    await expect(acceptBaseline('old', { cwd, pages: '/carts' })).rejects.toMatchObject(
      refusal('unknown-page', '"/cart"'),
    );
    await expect(acceptBaseline('old', { cwd, name: 'a/b' })).rejects.toMatchObject(
      refusal('invalid-baseline-name'),
    );
    expect(await listBaselines({ cwd })).toEqual([]);
  });

  test('stopped in the middle of the swap leaves the old baseline in force', async () => {
    const { cwd, dir } = await accepted();
    const whole = contentsOf(dir);
    const workshop = join(cwd, '.uxray/promoting');
    renameSync(dir, join(workshop, 'main.old'));
    mkdirSync(join(workshop, 'main.new'));
    const { pid: deadPid } = spawnSync(process.execPath, ['--version']);
    writeFileSync(join(workshop, `${deadPid}.x.claim`), '');
    expect((await evaluate('again', { cwd, baseline: 'main' })).baseline.counts).toEqual({
      new: 0,
      known: 2,
      fixed: 0,
    });
    await acceptBaseline('again', { cwd });
    expect(contentsOf(dir)).toEqual(whole);
  });

  test('several at once lose nothing', async () => {
    const cwd = shop.copy();
    await Promise.all(['/', '/cart', '/help'].map((pages) => acceptBaseline('new', { cwd, pages })));
    expect(await listBaselines({ cwd })).toMatchObject([
      { name: 'main', pages: { length: 3 }, knownFindings: 1 },
    ]);
  });

  test('prune removes what a run lacks, with its files, but never everything', async () => {
    const { cwd, dir } = await accepted();
    await acceptBaseline('new', { cwd });
    const help = join(dir, 'pages/help-480x320.png');
    await pruneBaseline('old', { cwd, dryRun: true });
    expect(existsSync(help)).toBe(true);
    const { stdout } = await uxray(['baseline', 'prune', 'old', '--json'], { cwd });
    expect([JSON.parse(stdout).removed, existsSync(help)]).toEqual([['/help at 480x320'], false]);
    await expect(pruneBaseline(undefined, { cwd, pages: ['/', '/cart'] })).rejects.toMatchObject(
      refusal('prunes-all'),
    );
  });
});

describe('diff', () => {
  test('of two runs reports only changes, in a run that is no audit, and alters neither', async () => {
    const cwd = shop.copy();
    const sides = () => ['old', 'new'].map((name) => contentsOf(join(cwd, name)));
    const before = sides();
    const result = await diff('old', 'new', { cwd, failOn: 'low' });
    expect([ids(result.findings), result.gate.tripped]).toEqual([['regression-text'], true]);
    expect(sides()).toEqual(before);
    await expect(acceptBaseline(undefined, { cwd })).rejects.toMatchObject(refusal('run-not-found'));
    await expect(diff('old', 'new', { cwd, out: 'new' })).rejects.toMatchObject(refusal('out-is-baseline'));
  });

  test('takes a baseline on either side', async () => {
    const { cwd, dir } = await accepted();
    cpSync(dir, join(cwd, 'downloaded'), { recursive: true });
    expect((await diff('main', 'old', { cwd })).findings).toEqual([]);
    expect((await diff('new', 'downloaded', { cwd })).findings).toMatchObject([
      { summary: expect.stringMatching(/\$12" to "Price \$10/) },
    ]);
  });

  test('pairs two single pages whatever their routes', async () => {
    const cwd = tempDir({ 'a.html': page('<p>Price $10</p>'), 'b.html': page('<p>Price $12</p>') });
    expect(ids((await diff('a.html', 'b.html', { ...QUICK, cwd })).findings)).toEqual(['regression-text']);
  });

  test('hands pictures on, and refuses a picture beside a run', async () => {
    const cwd = shop.copy();
    const shot = 'old/screenshots/index-480.png';
    const raster = await readImage(join(cwd, shot));
    raster.data.fill(90, raster.width * 4 * 250, raster.width * 4 * 290);
    writeFileSync(join(cwd, 'b.png'), await encodePng(raster));
    expect((await uxray(['diff', shot, 'b.png', '--fail-on', 'low'], { cwd })).status).toBe(2);
    await expect(diff(shot, 'new', { cwd })).rejects.toMatchObject(refusal('diff-mismatch'));
    await expect(diff('old', 'nowhere', { cwd })).rejects.toMatchObject(refusal('no-diff-side'));
  });
});
