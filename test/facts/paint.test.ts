import { expect, test } from 'vitest';
import { coversOf, isCovered, isOpaque, paintsOver } from '../../src/facts/paint.js';
import { meetingOf, moveTogether, nodesIn } from '../../src/facts/spatial.js';
import { capturePage } from '../support/browser.js';
import { page as pageAround } from '../support/site.js';

const finder = (page) => (id) => page.elements.find((el) => el.attrs.id === id);

/** The styles of two boxes that lie on each other, and of the box around the second. */
const STACKS = [
  ['', '', ''],
  ['position:relative', '', ''],
  ['float:left', 'margin-top:0', ''],
  ['display:inline-block', '', ''],
  ['display:inline-block;overflow:hidden', 'overflow:hidden', ''],
  ['overflow:hidden', '', ''],
  ['opacity:.99', '', ''],
  ['', 'position:relative;z-index:-1', ''],
  ['position:relative;z-index:-1', '', ''],
  ['', 'position:relative;z-index:-1', 'opacity:.99'],
  ['position:relative;z-index:2', 'position:relative;z-index:9', 'position:relative;z-index:1'],
  ['position:relative;z-index:2', 'position:relative;z-index:9', 'position:relative'],
];

test('orders boxes as the browser does', async () => {
  const rows = STACKS.map(
    ([a, b, around], row) => `<section style="height:50px;isolation:isolate;font-size:0">
      <div id="a${row}" style="${a}"></div>
      <nav style="${around}"><div id="b${row}" style="margin-top:-40px;${b}"></div></nav></section>`,
  );
  const head =
    '<style>section{pointer-events:none}div{pointer-events:auto;width:80px;height:40px;background:red}</style>';
  const { page, tab } = await capturePage(pageAround(rows.join(''), { head }));
  const byId = finder(page);
  for (const [row, styles] of STACKS.entries()) {
    const [a, b] = [byId(`a${row}`), byId(`b${row}`)];
    const top = await tab.page.evaluate(({ x, y }) => document.elementFromPoint(x + 9, y + 20).id, a.box);
    expect([paintsOver(a, b), paintsOver(b, a)], styles.join('|')).toEqual([top[0] === 'a', top[0] === 'b']);
  }
});

test('finds what covers a node, across frames and in panes', async () => {
  const lid = 'position:relative;margin-top:-40px;height:40px;background:#fff';
  const { page } = await capturePage({
    '/': pageAround(`<iframe src="/inner" height="40" style="display:block"></iframe><div id="lid" style="${lid}"></div>
      <div id="words">Words</div><div id="block" style="margin-top:-20px;height:20px;background:red"></div>
      <div id="veil" style="${lid};opacity:.5"></div><div id="tilted" style="${lid};rotate:1.5deg;width:9px"></div>
      <div style="height:50px;overflow:auto"><div id="deep" style="margin-top:90px;height:40px"></div><div id="deep-lid" style="${lid}"></div></div>
      <div id="after" style="position:relative;height:900px;background:#fff"></div>
      <div id="bar" style="position:fixed;bottom:0;width:100%;height:40px;background:#fff"></div>`),
    '/inner': '<p id="framed" style="margin:0;position:relative;z-index:99">Framed</p>',
  });
  const byId = finder(page);
  const coverIds = (node) => coversOf(node).map(({ by }) => by.attrs.id);
  expect(coverIds(byId('framed'))).toEqual(['lid']);
  expect(coverIds(byId('words').children[0])).toEqual([]);
  expect(coverIds(byId('deep'))).toEqual(['deep-lid']);
  expect(['lid', 'veil', 'tilted'].map(byId).map(isOpaque)).toEqual([true, false, false]);
  expect(coverIds(byId('after'))).toEqual(['bar']);
  expect([isCovered(byId('deep')), isCovered(byId('after'), byId('bar').box)]).toEqual([true, false]);
  expect(nodesIn(page, byId('deep').box)).toContain(byId('after'));
  expect(meetingOf(byId('deep'), byId('after'))).toBeUndefined();
  expect(moveTogether(byId('lid'), byId('after'))).toBe(true);
});
