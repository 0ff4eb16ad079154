import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ACCESSIBILITY_CHECKS } from '../../src/checks/accessibility/index.js';
import { breakpointsIn } from '../../src/core/breakpoints.js';
import { firstWidths, nextWidth, spansOf, witnessesFor } from '../../src/workflows/audit/sweep-search.js';
import { evaluateRun } from '../../src/workflows/evaluate/own-run.js';
import { auditNow, findingsAt, pictureOf } from '../support/audit.js';
import { tempDir } from '../support/files.js';
import { page, serve } from '../support/site.js';

const NO_AXE = { checks: { 'axe-violations': 'off' } };
const icons = (count, width) => `<a href="/" style="flex:none;width:${width}px">Link</a>`.repeat(count);

test('a sweep finds faults with their exact widths, and none in a layout that adapts', async () => {
  const site = await serve({
    '/broken': page(
      `<div id="banner">Sale</div>
      <nav style="display:flex;flex-wrap:wrap;margin-top:220px">${icons(4, 100)}<a id="last" href="/" style="width:100px">Last</a></nav>
      <div><div id="one" class="half">One</div><div id="two" class="half">Two</div></div>
      <div style="display:flex"><div style="width:50%"><div style="width:170px;height:40px;background:#fc0"></div></div>
        <div id="hit" style="width:60px;height:40px;background:#0cf"></div></div>`,
      {
        head: `<style>@media (min-width:901px) and (max-width:902px){#banner{width:1000px}}
          .half{display:inline-block;width:45%} @media (max-width:768px){#one{width:60%}#two{width:30%}}
          @media (min-width:768px){#two{min-width:45%}}</style>`,
      },
    ),
    '/header': page(
      `<header id="bar" style="position:fixed;top:0;left:0;right:0;display:flex;flex-wrap:wrap;background:#eee">
        <a href="/" style="width:300px;height:40px">Fern</a><a href="/" style="width:300px;height:40px">Shop</a></header>
      <div style="height:200px;background:#fc0"></div>
      <ul style="padding:0;overflow:hidden">${'<li style="display:inline"><a href="/" style="float:left;width:150px">Link</a></li>'.repeat(3)}</ul>`,
      { head: '<style>h1{position:absolute;top:400px}body{padding-top:50px}</style>' },
    ),
    '/sound': page(
      `<nav style="display:flex;flex-wrap:wrap">${icons(3, 90)}</nav><ul style="display:flex;flex-wrap:wrap;width:220px;padding:0">${`<li style="width:100px">Tag</li>`.repeat(3)}</ul>
      <p>Read <a href="/">this</a>, <a href="/">that</a> or <a href="/">the other guide</a> before you water any of the ferns that you have bought.</p>
      <p id="drawn"></p><script>onresize = () => { drawn.innerHTML = '<b>Tick</b>' }</script><div class="cards"><p>One</p><p>Two</p></div>`,
      {
        head: '<style>@media (min-width:768px){.cards{display:flex}} @media (max-width:768px){p{color:#222}}</style>',
      },
    ),
  });
  const result = await auditNow(['/broken', '/header', '/sound'].map(site.url), {
    sweep: true,
    probes: false,
    checks: Object.fromEntries(ACCESSIBILITY_CHECKS.map(({ id }) => [id, 'off'])),
  });

  const found = findingsAt(result, '/broken');
  expect(found.map(({ checkId, at, widths }) => [checkId, at.selector, widths]).sort()).toEqual([
    ['box-collision', '#hit', [320, 333]],
    ['fleeting-layout', '#two', [768, 768]],
    ['lone-wrap', '#last', [400, 499]],
    ['sideways-scroll', '#banner', [901, 902]],
  ]);
  const { at } = found.find(({ checkId }) => checkId === 'box-collision');
  const picture = await pictureOf(result, at.screenshot);
  expect([picture.width, picture(at.box.x + 2, at.box.y + 2)]).toEqual([320, '#00ccff']);
  expect(findingsAt(result, '/header').map(({ checkId, widths }) => [checkId, widths])).toEqual([
    ['box-collision', [320, 599]],
    ['lone-wrap', [320, 449]],
  ]);
  expect(findingsAt(result, '/sound')).toEqual([]);
  expect(site.requests.filter(({ url }) => url === '/broken')).toHaveLength(1);

  const bytes = readFileSync(result.findingsPath, 'utf8');
  await evaluateRun(result.runDir, { cwd: tempDir() });
  expect(readFileSync(result.findingsPath, 'utf8')).toBe(bytes);
});

test('longer labels report what breaks, under the locator of the real label', async () => {
  const site = await serve({
    '/': page(`<button style="width:110px;overflow:hidden;white-space:nowrap;padding:0">Save changes</button> <button>Cancel order</button>
      <p style="width:60px;overflow:hidden;white-space:nowrap">Already far too long</p>`),
  });
  const result = await auditNow(site.url(), { stress: 'text', ...NO_AXE });
  expect(
    result.findings
      .map(({ locator, severity, occurrences }) => [
        locator,
        severity,
        occurrences.map(({ stress }) => stress),
      ])
      .sort(),
  ).toEqual([
    ['main › button "Save changes"', 'medium', ['text']],
    ['main › paragraph "Already far too long"', 'medium', [undefined]],
  ]);
});

test('breakpoints are read from every form of media query', () => {
  const queries = [
    '(min-width: 48em)',
    '(max-width: 575.98px)',
    'print',
    '(400px <= width < 900px)',
    '(width > 1000px)',
    '(min-height: 10px)',
  ];
  expect(breakpointsIn(queries)).toEqual([400, 576, 768, 900, 1001]);
});

test('the search finds any fault that starts at a breakpoint or outlasts a stride, exactly', () => {
  const width = fc.integer({ min: 320, max: 1400 });
  fc.assert(
    fc.property(fc.array(fc.tuple(width, width), { maxLength: 4 }), (pairs) => {
      const faults = pairs.map((pair, index) => ({
        key: `f${index}`,
        widths: pair.toSorted((a, b) => a - b),
      }));
      const breakpoints = faults
        .filter(({ widths: [from, to] }) => to - from < 36)
        .map(({ widths }) => widths[0]);
      const sightings = new Map();
      const look = (at) =>
        sightings.set(
          at,
          new Set(faults.filter(({ widths: [from, to] }) => from <= at && at <= to).map(({ key }) => key)),
        );
      firstWidths([...new Set(breakpoints)].sort((a, b) => a - b)).forEach(look);
      while (nextWidth(sightings)) look(nextWidth(sightings));

      const spans = spansOf(sightings);
      expect(spans.toSorted((a, b) => a.key.localeCompare(b.key))).toEqual(faults);
      expect(witnessesFor(spans, sightings).flatMap((witness) => witness.spans)).toHaveLength(faults.length);
    }),
    { seed: 1 },
  );
});
