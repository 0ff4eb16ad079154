// Pages whose shape trips other tools' screenshots.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { auditNow, findingsAt, idsAt, pictureOf, stepAt, svg } from '../support/audit.js';
import { readJson } from '../support/files.js';
import { page, serve } from '../support/site.js';

const RED = '#ff0000';
const BLUE = '#0000ff';
const rows = (count, last = '') =>
  `${Array.from({ length: count }, (_, index) => `<div style="height:40px">Row ${index + 1}</div>`).join('')}${last}`;
const snapshotAt = (result, path) => readJson(join(result.runDir, stepAt(result, path).files.snapshot));
const boxOf = (result, path, id) => snapshotAt(result, path).nodes.find(({ attrs }) => attrs?.id === id).box;
const firstPicture = (result, path) => pictureOf(result, stepAt(result, path).screenshots[0].path);
const countRuns = (picture, x, colour) =>
  Array.from(
    { length: picture.height },
    (_, y) => picture(x, y) === colour && (y === 0 || picture(x, y - 1) !== colour),
  ).filter(Boolean).length;

/** A canvas draws for 40 frames, and then the page runs `atEnd`. */
const withIntro = (html, atEnd) =>
  page(`<canvas id="intro" width="40" height="40"></canvas>${html}<script>
    const whenSeen = (act) => new IntersectionObserver(([e]) => e.isIntersecting && act()).observe(late);
    let frames = 40;
    (function draw() {
      Object.assign(intro.getContext('2d'), { fillStyle: 'hsl(' + frames * 9 + ' 90% 50%)' }).fillRect(0, 0, 40, 40);
      if (frames--) return requestAnimationFrame(draw);
      ${atEnd}
    })()</script>`);

test('lazy content, viewport units, sticky bars, panes and masks are captured as people see them', async () => {
  const site = await serve({
    '/red.svg': svg(RED),
    '/lazy':
      page(`<div style="height:9000px"></div><img id="photo" loading="lazy" src="/red.svg" alt="Red" width="100" height="100">
      <p id="reveal" style="opacity:0;transition:opacity 1s;background:${BLUE};color:#fff">Revealed</p>
      <section id="skipped" style="content-visibility:auto;contain-intrinsic-size:10px"><div style="height:70px;background:${RED}"></div></section>
      <script>new IntersectionObserver(([e]) => { reveal.style.opacity = e.isIntersecting ? 1 : 0 }).observe(reveal)</script>`),
    '/intro': withIntro(
      `<div id="rest" hidden><div style="height:2000px"></div><p id="late">Late</p></div>`,
      `rest.hidden = false; whenSeen(() => { late.style.background = '${BLUE}' })`,
    ),
    '/unlock': withIntro(
      `<div style="height:2000px"></div><p id="late" style="opacity:0;background:${BLUE}">Late</p>`,
      'whenSeen(() => { late.style.opacity = 1 })',
    ),
    '/splash': withIntro('<div style="height:90000px"></div>', `location.replace('/intro')`),
    '/hero': page(`<div id="hero" style="height:100vh;background:${RED}"></div>${rows(60)}
      <script>onresize = () => console.error('resized'); matchMedia('(max-width:300px)').onchange = onresize</script>`),
    '/sticky': page(`<div style="position:sticky;top:0;height:30px;background:${RED}"></div>${rows(30)}
      <div style="position:sticky;top:30px;height:30px;background:${BLUE}"></div>${rows(30)}`),
    '/shell': page(
      `<div tabindex="0" style="height:500px;overflow:auto">${rows(60, `<img id="last" src="/gone.png" alt="Gone" width="200" height="60" style="display:block;background:${BLUE}">`)}</div>`,
      { head: '<style>html,body{height:100%;overflow:hidden}</style>' },
    ),
    '/rtl': page(
      `<div id="wide" style="width:1000px;height:50px;background:linear-gradient(to right,${RED} 50px,#fff 0)"></div>`,
      {
        root: 'lang="ar" dir="rtl"',
      },
    ),
    '/masked': page('<p id="clock" style="color:#eee">Private 12:01</p>'),
  });
  const result = await auditNow(
    ['/lazy', '/intro', '/unlock', '/splash', '/hero', '/sticky', '/shell', '/rtl', '/masked'].map(site.url),
    {
      mask: '#clock',
    },
  );

  const tile = stepAt(result, '/lazy').screenshots[1];
  const lazy = await pictureOf(result, tile.path);
  const colourIn = (id) => lazy(90, boxOf(result, '/lazy', id).y + 10 - tile.area.y);
  expect(['photo', 'reveal', 'skipped'].map(colourIn)).toEqual([RED, BLUE, RED]);
  expect(idsAt(result, '/lazy')).toEqual([]);

  for (const path of ['/intro', '/unlock', '/splash']) {
    const afterIntro = await firstPicture(result, path);
    expect(afterIntro(200, boxOf(result, path, 'late').y + 10), path).toBe(BLUE);
  }

  const hero = await firstPicture(result, '/hero');
  const { y, h } = boxOf(result, '/hero', 'hero');
  expect([h, hero(700, y + 598), hero(700, y + 602)]).toEqual([600, RED, '#ffffff']);
  expect(idsAt(result, '/hero')).toEqual([]);

  const sticky = await firstPicture(result, '/sticky');
  expect([countRuns(sticky, 700, RED), countRuns(sticky, 700, BLUE), sticky(700, 1280)]).toEqual([
    1,
    1,
    BLUE,
  ]);
  expect(idsAt(result, '/sticky')).toEqual([]);

  expect(idsAt(result, '/shell')).toEqual(['broken-image']);
  const { screenshot, box } = findingsAt(result, '/shell')[0].at;
  const revealed = await pictureOf(result, screenshot);
  expect([revealed(box.x + box.w - 5, box.y + 5), revealed(box.x + box.w - 5, box.y + box.h - 5)]).toEqual([
    BLUE,
    BLUE,
  ]);

  const wide = findingsAt(result, '/rtl')[0].at;
  expect(wide.box).toMatchObject({ x: 0, w: 1000 });
  expect((await pictureOf(result, wide.screenshot))(10, wide.box.y + 10)).toBe(RED);

  expect((await firstPicture(result, '/masked'))(10, boxOf(result, '/masked', 'clock').y + 10)).toBe(
    '#ff00ff',
  );
  expect(JSON.stringify(snapshotAt(result, '/masked'))).not.toContain('Private');
  expect(idsAt(result, '/masked')).toEqual([]);
});

test.each([1, 2])('the last of 40,000 px of rows appears once at pixel ratio %i', async (deviceScale) => {
  const last = `<img src="/gone.png" alt="Gone" width="300" height="40" style="display:block;background:${RED}">`;
  const site = await serve({ '/': page(rows(1000, last)) });
  const result = await auditNow(site.url(), {
    deviceScale,
    viewports: ['320x600'],
    checks: { 'axe-violations': 'off' },
  });

  const tiles = await Promise.all(result.run.steps[0].screenshots.map(({ path }) => pictureOf(result, path)));
  expect(tiles.reduce((sum, tile) => sum + tile.height, 0)).toBe(
    Math.ceil(snapshotAt(result, '/').area.h) * deviceScale,
  );
  expect(tiles.map((tile) => countRuns(tile, 290 * deviceScale, RED))).toEqual([
    ...Array(tiles.length - 1).fill(0),
    1,
  ]);
  const { screenshot, box } = result.findings[0].occurrences[0];
  expect(box.w).toBe(300 * deviceScale);
  expect((await pictureOf(result, screenshot))(box.x + box.w - 9, box.y + box.h / 2)).toBe(RED);
});

test('visible frames are checked, from any origin, and a hidden one is listed', async () => {
  const inner = (id) => `<!doctype html><html lang="en"><title>Inner</title><body style="margin:0">
    <button id="${id}" style="margin:20px;width:60px;height:40px;border:0;background:${RED}"></button>`;
  const other = await serve({ '/far': inner('foreign') });
  const site = await serve({
    '/inner': inner('near'),
    '/': page(`<div hidden><iframe title="Hidden" src="/inner?hidden"></iframe></div><div style="height:4000px"></div>
      <iframe id="lazy" title="Lazy" loading="lazy" src="/inner" style="padding:7px"></iframe>
      <iframe id="other" title="Other" src="http://localhost:${other.port}/far"></iframe>
      <iframe title="Sandboxed" sandbox srcdoc="<p>Plain"></iframe>`),
  });
  const result = await auditNow(site.url());

  const found = result.findings
    .filter(({ checkId }) => checkId === 'axe-button-name')
    .map(({ occurrences }) => occurrences[0]);
  expect(found.map(({ frames, selector }) => [...frames, selector]).sort()).toEqual([
    ['#lazy', '#near'],
    ['#other', '#foreign'],
  ]);
  for (const { screenshot, box } of found) {
    const picture = await pictureOf(result, screenshot);
    expect([picture(box.x + 2, box.y + 2), picture(box.x + box.w - 3, box.y + box.h - 3)]).toEqual([
      RED,
      RED,
    ]);
  }
  expect(result.notSeen.map(({ note }) => note)).toEqual(
    expect.arrayContaining([
      'The frame "/inner?hidden" is hidden.',
      expect.stringContaining('axe could not run in the frame'),
    ]),
  );
});
