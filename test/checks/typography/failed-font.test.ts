import { expect, test } from 'vitest';
import { consoleErrors } from '../../../src/checks/console/console-errors.js';
import { failedFont } from '../../../src/checks/typography/failed-font.js';
import { missingGlyph } from '../../../src/checks/typography/missing-glyph.js';
import { strayTypeface } from '../../../src/checks/typography/stray-typeface.js';
import { auditNow, idsAt, pictureOf, slowly, stepAt } from '../../support/audit.js';
import { testCheck } from '../../support/check.js';
import { blockFont, fontFace } from '../../support/font.js';
import { page, serve } from '../../support/site.js';

const FONT = blockFont('Blocks');
const TEXT = '<p>Before</p><p id="text" style="font-family:Blocks">Fresh ferns</p><p>After</p>';
const FOUND = { target: '#text', id: 'failed-font', locator: 'font "Blocks"' };

testCheck([failedFont, strayTypeface, missingGlyph, consoleErrors], {
  defects: {
    'two sources that 404, and not the requests or the fallback face as well': {
      html: fontFace('Blocks', 'url(/a.woff2),url(/a.ttf)') + TEXT,
      found: { ...FOUND, error: 'status 404' },
    },
    'a file that is no font, declared in an imported sheet': {
      html: `<style>@import "/css/fonts.css";</style>${TEXT}`,
      routes: {
        '/css/fonts.css': '@font-face{font-family:Blocks;src:url(a.woff2)}',
        '/css/a.woff2': '<h1>App</h1>',
      },
      found: { ...FOUND, error: 'not a font that the browser can read' },
    },
    'a font that a script adds': {
      html: `<script>document.fonts.add(new FontFace('Blocks', 'url(/a.ttf)'))</script>${TEXT}`,
      found: FOUND,
    },
    'an icon font, and not each icon': {
      html: `${fontFace('Pictos', 'url(/a.ttf)')}<style>i::before{font-family:Pictos;content:"\\e001"}</style><i id="a"></i><i></i>`,
      found: { target: '#a', id: 'failed-font', family: 'Pictos' },
    },
    'a second source that loads, as a failed request only': {
      html: `${fontFace('Blocks', 'url(/a.woff2),url(/a.ttf)')}<h2 style="font-family:Blocks">Ferns</h2>`,
      routes: { '/a.ttf': FONT },
      found: { id: 'error-http-4xx' },
    },
  },
  questions: {
    'a withheld font': `${fontFace('Blocks', 'url(http://fonts.invalid/a.ttf)')}<h2 style="font-family:Blocks,sans-serif">Ferns</h2>`,
  },
  fine: {
    'a local font that this machine lacks, and a broken one that nothing uses':
      fontFace('Stand-in', 'local("No Such Font")') +
      fontFace('Unused', 'url(/a.ttf)') +
      '<h2 style="font-family:Stand-in,sans-serif">Ferns</h2>',
  },
});

test('a late font gives the picture of a prompt one, and a font that never comes is one finding', async () => {
  const delays = [0, 700, 2000];
  const paths = [...delays.map((ms) => `/${ms}`), '/never'];
  const using = (path) =>
    page(
      `${fontFace('Blocks', `url(${path}.ttf)`, 'font-display:swap')}<h2 style="font-family:Blocks">Ferns</h2>`,
    );
  const site = await serve({
    ...Object.fromEntries(paths.map((path) => [path, using(path)])),
    ...Object.fromEntries(delays.map((ms) => [`/${ms}.ttf`, slowly(ms, FONT, 'font/ttf')])),
    '/never.ttf': () => {},
  });
  const result = await auditNow(paths.toReversed().map(site.url));

  expect(paths.map((path) => idsAt(result, path))).toEqual([[], [], [], ['failed-font']]);
  expect(result.findings[0].summary).toContain('it never arrived');
  const inks = await Promise.all(
    paths.map(async (path) => {
      const colourAt = await pictureOf(result, stepAt(result, path).screenshots[0].path);
      return Array.from({ length: 100 }, (_, x) => colourAt(x, 70)).join();
    }),
  );
  expect(inks.map((ink) => ink === inks[0])).toEqual([true, true, true, false]);
});
