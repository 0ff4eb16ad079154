import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ZOOM_CHECKS } from '../../../src/checks/accessibility/zoom/index.js';
import { clippedText } from '../../../src/checks/typography/clipped-text.js';
import { sidewaysScroll } from '../../../src/checks/viewport/sideways-scroll.js';
import { readImage } from '../../../src/io/image.js';
import { PHONE } from '../../support/browser.js';
import { examineRow, testCheck } from '../../support/check.js';
import { page } from '../../support/site.js';

/** At none of the default viewports, so that one step runs every probe. */
const viewport = { width: 1200, height: 800 };
const LONG =
  'Parcels that are posted before noon on a working day arrive on the next one, or else we refund the postage in full.';

testCheck(ZOOM_CHECKS, {
  defects: {
    'each fault once, for the first strain that causes it': {
      viewport,
      html: `<p id="zoom" style="height:30px;overflow:hidden">${LONG}</p>
        <p id="spacing" style="width:9em;white-space:nowrap;overflow:hidden">Delivery and returns</p>
        <p id="size" style="height:26px;overflow:hidden">Basket</p>
        <div id="wide" style="width:500px"><p>${LONG}</p></div>`,
      found: [
        { target: '#zoom', id: 'zoom-loss', wcag: ['1.4.4'], cause: { declaration: 'height: 30px' } },
        { target: '#spacing', id: 'spacing-loss', wcag: ['1.4.12'] },
        { target: '#size', id: 'text-size-loss', severity: 'low' },
        { target: '#wide', id: 'no-reflow', wcag: ['1.4.10'], overflowPx: 180 },
      ],
    },
    'text that falls onto the next, boxes of one class, and a wobble': {
      viewport,
      html: `<p id="one" class="tag" style="width:4em;overflow:hidden">Express</p><p id="two" class="tag" style="width:4em;overflow:hidden">Standard</p>
        <p id="wobble" style="width:330px;text-align:end">Total</p>
        <div id="short" style="height:22px">${LONG}</div><div>Prices include tax and all other fees</div>`,
      found: [
        { target: '#short', id: 'zoom-loss', summary: expect.stringMatching(/^At 200% zoom: .* runs into/) },
        { target: '#one', id: 'spacing-loss', locator: 'p.tag' },
        { target: '#two', id: 'spacing-loss', locator: 'p.tag' },
        { target: '#wobble', id: 'no-reflow', severity: 'low' },
      ],
    },
  },
  fine: {
    'what WCAG excuses, and what is broken already': {
      viewport,
      html: `<p style="white-space:nowrap;overflow:hidden;text-overflow:ellipsis">${LONG}</p>
        <p style="height:1.5em;line-height:1.5;overflow:hidden">${LONG}</p>
        <p style="height:30px;overflow:auto">${LONG}</p>
        <p style="width:60px;white-space:nowrap;overflow:hidden">${LONG}</p>
        <table style="width:600px"><tr><td>North<td>South<td>East<td>West</table>`,
    },
    'a default run leaves resizing to its narrowest viewport':
      '<div style="width:500px;text-align:end">Wide</div>',
  },
});

testCheck([clippedText, sidewaysScroll], {
  defects: {
    'what is broken already names the criteria itself': {
      viewport: PHONE,
      html: `<p id="cut" style="width:60px;white-space:nowrap;overflow:hidden">${LONG}</p>
        <p id="sliced" style="height:10px;white-space:nowrap;overflow:hidden;text-overflow:ellipsis">${LONG}</p>
        <p id="line" style="height:1.5em;line-height:1.5;overflow:hidden">${LONG}</p>
        <p id="wide" style="width:600px">${LONG}</p>
        <table id="table" style="width:600px"><tr><td>North<td>South<td>East<td>West</table>`,
      found: [
        { target: '#cut', wcag: ['1.4.4'] },
        { target: '#sliced', wcag: ['1.4.4'] },
        { target: '#line', wcag: [] },
        { target: '#wide', wcag: ['1.4.10'] },
        { target: '#table', wcag: [] },
      ],
    },
  },
});

test('a finding shows the broken state, and the page is put back, under a strict policy too', async () => {
  const routes = {
    '/': (_, response) =>
      response
        .writeHead(200, { 'content-type': 'text/html', 'content-security-policy': "default-src 'self'" })
        .end(
          page(`<nav class="open">Menu</nav><p id="zoom">${LONG}</p><p id="tight">Delivery and returns</p>`, {
            head: '<link rel="stylesheet" href="/a.css"><script src="/a.js"></script>',
          }),
        ),
    '/a.css':
      'body{font:16px/1.4 "Liberation Sans"}p{overflow:hidden}#zoom{height:30px}#tight{width:9em;white-space:nowrap}',
    '/a.js': 'onresize = () => { if (innerWidth < 700) document.querySelector("nav").className = "folded" }',
  };
  await examineRow(ZOOM_CHECKS, { viewport, routes }, async ({ observations }, tab, dir) => {
    expect(observations.map(({ rule }) => rule.id).sort()).toEqual(['spacing-loss', 'zoom-loss']);
    const { screenshot, box } = observations.find(({ rule }) => rule.id === 'zoom-loss').occurrence;
    expect((await readImage(join(dir, screenshot))).width).toBe(640);
    expect(box.w).toBeGreaterThan(500);
    const state = await tab.page.evaluate(() => {
      const { fontSize, letterSpacing } = getComputedStyle(document.querySelector('p'));
      return [innerWidth, innerHeight, document.querySelector('nav').className, fontSize, letterSpacing];
    });
    expect(state).toEqual([1200, 800, 'open', '16px', 'normal']);
  });
});
