import fc from 'fast-check';
import { expect, test } from 'vitest';
import { FIRST_STYLE_NAMES, STYLE_NAMES } from '../../src/core/styles.js';
import { compareSnapshots, explain } from '../../src/diff/explain.js';
import { pageOf } from '../../src/facts/page.js';

const RUNS = { seed: 5, numRuns: 300 };
const LINE_PX = 20;

/** Lays out a tree of `{ words | children, style, top, mark }` as stacked blocks. */
function pageFrom(tree, properties = STYLE_NAMES) {
  const [nodes, styles] = [[], []];
  const place = ({ tag = 'div', words, children = [], style = {}, top = 0, mark }, parent, y) => {
    const box = { x: 0, y, w: 400, h: top };
    const own = styles.push({ ...style, padding: `${top}px 0px 0px` }) - 1;
    const index = nodes.push({ parent, tag, box, style: own, attrs: mark ? { mark } : {} }) - 1;
    if (words) {
      nodes.push({
        parent: index,
        tag: '#text',
        text: words,
        box: { x: 0, y: y + top, w: 8 * words.length, h: LINE_PX },
      });
      box.h += LINE_PX;
    }
    for (const child of children) box.h += place(child, index, y + box.h);
    return box.h;
  };
  const h = place({ tag: 'html', children: [{ tag: 'body', children: [tree] }] }, -1, 0);
  const frame = {
    viewport: { width: 400, height: 800 },
    area: { x: 0, y: 0, w: 400, h },
    scroll: { x: 0, y: 0 },
  };
  return pageOf({ version: 1, url: 'http://shop.test/', title: '', ...frame, nodes, styles, properties });
}

const changesBetween = (before, after) => explain(compareSnapshots(before, after, 'medium'), () => null);

// Few words, so that many siblings and subtrees are identical.
const leaf = fc.record({
  tag: fc.constantFrom('p', 'h2'),
  words: fc.constantFrom('Tea', 'Jam', 'Rye', '$4', '$7'),
});
const branchOf = (child) =>
  fc.record({
    tag: fc.constantFrom('div', 'section'),
    children: fc.array(child, { minLength: 1, maxLength: 4 }),
  });
const trees = branchOf(fc.oneof(leaf, branchOf(fc.oneof(leaf, branchOf(leaf)))));
const allIn = (tree) => [tree, ...(tree.children ?? []).flatMap(allIn)];

function edited(tree, pick, suits, edit) {
  const copy = JSON.parse(JSON.stringify(tree));
  const candidates = allIn(copy).filter(suits);
  edit(candidates[pick % candidates.length], pick);
  return pageFrom(copy);
}

const isLeaf = ({ words }) => words;
const isBranch = ({ children }) => children;
const marked = (change) => (node) => Object.assign(node, change, { mark: 'here' });
const EDITS = [
  ['text', isLeaf, marked({ words: 'Something else' })],
  ['style', isLeaf, marked({ style: { color: 'rgb(200, 0, 0)' } })],
  ['style', Boolean, marked({ style: { 'background-color': 'rgb(240, 240, 240)' } })],
  ['style', Boolean, marked({ top: 20 })],
  [
    'added',
    isBranch,
    ({ children }, pick) => children.splice(pick % 5, 0, { tag: 'p', words: 'New', mark: 'here' }),
  ],
];

test('a snapshot against itself is empty', () => {
  fc.assert(
    fc.property(trees, (tree) => void expect(changesBetween(pageFrom(tree), pageFrom(tree))).toEqual([])),
    RUNS,
  );
});

test('one random edit is one change, at that element', () => {
  const holds = (tree, pick, [kind, suits, edit]) => {
    const found = changesBetween(pageFrom(tree), edited(tree, pick, suits, edit));
    expect(found.map((change) => [change.kind, change.node.attrs.mark])).toEqual([[kind, 'here']]);
  };
  fc.assert(fc.property(trees, fc.nat(), fc.constantFrom(...EDITS), holds), RUNS);
});

test('a wrapper around any run of siblings, put in or taken out, is no change', () => {
  const wrap = ({ children }, pick) => {
    const start = pick % children.length;
    children.splice(start, 0, { children: children.splice(start, 1 + (pick % 3)) });
  };
  const holds = (tree, pick) => {
    const [plain, wrapped] = [pageFrom(tree), edited(tree, pick, isBranch, wrap)];
    const found = [...changesBetween(plain, wrapped), ...changesBetween(wrapped, plain)];
    expect(found.map(({ summary }) => summary)).toEqual([]);
  };
  fc.assert(fc.property(trees, fc.nat(), holds), RUNS);
});

test('a property that the baseline did not record is no change', () => {
  const outlined = pageFrom({ words: 'Tea', style: { 'outline-style': 'solid', 'outline-width': '2px' } });
  expect(changesBetween(pageFrom({ words: 'Tea' }, FIRST_STYLE_NAMES), outlined)).toEqual([]);
  expect(changesBetween(pageFrom({ words: 'Tea' }), outlined)).toHaveLength(1);
});

test('the page’s own address in its text is no change', () => {
  const at = (origin) =>
    pageOf({ ...pageFrom({ words: `Share ${origin}/tea` }).snapshot, url: `${origin}/` });
  expect(changesBetween(at('http://localhost:3000'), at('https://pr-7.shop.test'))).toEqual([]);
});
