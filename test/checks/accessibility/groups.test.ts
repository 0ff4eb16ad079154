// A finding that stands for several elements, on pages that are written as snapshots.
import { describe, expect, test } from 'vitest';
import { focusInvisible } from '../../../src/checks/accessibility/keyboard/focus-invisible.js';
import { focusOffScreen } from '../../../src/checks/accessibility/keyboard/focus-off-screen.js';
import { mouseOnlyControl } from '../../../src/checks/accessibility/keyboard/mouse-only-control.js';
import { identify } from '../../../src/checks/engine/observation.js';
import { LIMITS } from '../../../src/core/limits.js';
import { SNAPSHOT_VERSION } from '../../../src/core/snapshot.js';
import { pageOf } from '../../../src/facts/page.js';

const area = { x: 0, y: 0, w: 800, h: 2 * LIMITS.pageHeightPx };
const step = { route: '/' };

/** A page whose one region holds a box of the class `menu` around the controls. */
function pageWith(tag, controls, x, region) {
  const nodes = [
    ...['html', 'body', region].map((name, at) => ({ parent: at - 1, tag: name, box: area, style: 0 })),
    { parent: 2, tag: 'div', attrs: { class: 'menu' }, box: { ...area, x, w: 200 }, style: 0 },
  ];
  for (const [at, { text, y = 30 * at, flags, ...attrs }] of controls.entries()) {
    const box = { x, y, w: 90, h: 20 };
    const parent = nodes.push({ parent: 3, tag, attrs, box, flags, style: 0 }) - 1;
    nodes.push({ parent, tag: '#text', text, box, style: 0 });
  }
  return pageOf({
    version: SNAPSHOT_VERSION,
    url: 'http://localhost/',
    title: 'Shop',
    viewport: { width: 800, height: 600 },
    area,
    scroll: { x: 0, y: 0 },
    nodes,
    styles: [{}],
  });
}

function findingsOf({ check, tag = 'button', attrs, rule, x = 0, region = 'main' }, controls) {
  const page = pageWith(
    tag,
    controls.map((control) => ({ ...attrs, ...control })),
    x,
    region,
  );
  const place = x < 0 ? 'outside' : 'shown';
  const answers = {
    handlers: {},
    tabWalk: {
      stops: page.nodes[3].children.map(({ index }) => ({ node: index, place, look: 0 })),
      looks: [{ changedPx: 0, hasRing: false, rule }],
    },
  };
  return [...check.run({ page, step, ask: (kind) => answers[kind] })].map((failure) => ({
    locator: identify({ check, failure }, step, { checks: {}, ignore: [] }).locator,
    members: failure.measured.stops ?? failure.measured.controls,
  }));
}

const [hats, caps, socks] = ['Hats', 'Caps', 'Socks'].map((text) => ({ text }));
const fake = { check: mouseOnlyControl, tag: 'span', attrs: { role: 'button' } };
const hashed = { class: 'css-1x9f3k chip' };

describe.each([
  ['span.chip', { ...fake, attrs: { ...fake.attrs, ...hashed } }],
  ['button.chip', { check: focusInvisible, attrs: hashed }],
  ['outline of .chip', { check: focusInvisible, attrs: hashed, rule: '.chip.css-1x9f3k[data-v-7ba5]:focus' }],
  ['outline of .menu button', { check: focusInvisible, rule: '.menu > button:focus' }],
  ['div.menu', { check: focusOffScreen, x: -300 }],
])('the group %s', (locator, kind) => {
  test('keeps its locator as members come and go', () => {
    for (const controls of [[caps], [caps, socks], [hats, caps, socks]])
      expect(findingsOf(kind, controls)).toEqual([{ locator, members: controls.length }]);
  });

  test('leaves out what is masked or beyond the limit of a page', () => {
    const controls = [{ ...hats, flags: ['masked'] }, caps, { ...socks, y: LIMITS.pageHeightPx }];
    expect(findingsOf(kind, controls)).toEqual([{ locator, members: 1 }]);
  });
});

test('with no class to go by, several controls go by a place that has a name, and one by itself', () => {
  const locatorOf = (region, ...controls) =>
    findingsOf({ ...fake, region }, controls).map(({ locator }) => locator);
  expect(locatorOf('footer', caps, socks)).toEqual(['contentinfo › span']);
  expect(locatorOf('footer', hats, caps, socks)).toEqual(['contentinfo › span']);
  expect(locatorOf('footer', caps)).toEqual(['contentinfo › button "Caps"']);
  // Unrelated controls of two pages must not pass for one known fault.
  expect(locatorOf('main', caps, socks)).toEqual(['main › button "Caps"']);
});

test('the title of a group names a member', () => {
  const page = pageWith('button', [caps], 0, 'main');
  const failure = { subject: page.nodes[4], groupLocator: 'button.chip' };
  expect(identify({ check: focusInvisible, failure }, step, { checks: {}, ignore: [] })).toMatchObject({
    locator: 'button.chip',
    label: 'button "Caps"',
  });
});
