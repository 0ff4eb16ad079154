import { bottomOf, unionOf } from '../../core/geometry.js';
import { quote } from '../../core/text.js';
import { hasBackgroundPicture, surfaceOf } from '../../facts/colours.js';
import { nearest } from '../../facts/dom.js';
import { isBoxed } from '../../facts/messages.js';
import { overlayOf } from '../../facts/overlays.js';
import {
  ancestorsOf,
  childElementsOf,
  closest,
  descendantsOf,
  isInside,
  type PageNode,
} from '../../facts/page.js';
import { isCovered } from '../../facts/paint.js';
import {
  joinRuns,
  type Passage,
  passagesOf,
  readableRunsIn,
  runsBetween,
  shownTextOf,
} from '../../facts/passages.js';
import { isCell, isField, isTable, roleOf } from '../../facts/roles.js';
import { nodesIn } from '../../facts/spatial.js';
import { looksBusy } from '../../facts/spinners.js';
import { isReadable, type TextRun } from '../../facts/text.js';
import { isDrawn, isVisible } from '../../facts/visibility.js';
import { isColourful } from '../../facts/weight.js';
import { countWords } from '../../facts/words/lexicon.js';
import { EMPTINESS, LOADING } from '../../facts/words/messages.js';
import { controlAround, headingAround } from '../around.js';
import { defineCheck, type Failure, fail, INAPPLICABLE } from '../check.js';
import { hasContent, objectsIn } from './content.js';

/** How far from an empty table its explanation may be, in levels of the tree and on the screen. */
const NEARBY = { levels: 3, abovePx: 120, belowPx: 320 };
/** Rows this close under a header belong to it, although grids keep them in another table. */
const ATTACHED_PX = 32;
const MIN_LIST_WIDTH_PX = 120;
/** A gap that people notice, in a box that holds a title and a list. */
const MIN_GAP_PX = 48;
const MAX_TITLE_WORDS = 8;
/** Blank space under a title that no padding accounts for. */
const MIN_BLANK_PX = 120;
const TITLE_WEIGHT = 600;
const LIST_HINT = /(^|[-_ ])(list|results|items|feed)(-group)?( |$)/i;

const menuAround = nearest((el) => /^(navigation|banner|contentinfo|menu|listitem)$/.test(roleOf(el) ?? ''));
const busyAround = nearest((el) => el.attrs['aria-busy'] === 'true');

const explains = (text: string): boolean => EMPTINESS.has(text) || LOADING.has(text);

/** The box, or failing that the few levels of wrappers, in which an explanation would be. */
function surroundingsOf(el: PageNode): PageNode {
  const around = ancestorsOf(el).slice(0, NEARBY.levels);
  return around.find((outer) => isBoxed(outer) && hasOtherText(outer, el)) ?? around.at(-1) ?? el;
}

const hasOtherText = (outer: PageNode, el: PageNode): boolean =>
  readableRunsIn(outer).length > readableRunsIn(el).length;

/** In any language, a plain sentence in place of the rows is their explanation. A count is not. */
const isSentence = ({ node, text }: TextRun): boolean =>
  !controlAround(node) && !headingAround(node) && !menuAround(node) && !/\d/.test(text);

function isTableExplained(table: PageNode, headerBottom: number): boolean {
  const around = surroundingsOf(table);
  if (looksBusy(around) || busyAround(table)) return true;
  const isNear = ({ node: { box } }: TextRun) =>
    box && box.y > (table.box?.y ?? 0) - NEARBY.abovePx && box.y < headerBottom + NEARBY.belowPx;
  const { page } = table;
  const before = runsBetween(page, around.index, table.index).filter(isNear);
  const after = runsBetween(page, table.last + 1, around.last).filter(isNear);
  const next = after.find(({ text }) => isReadable(text));
  return [...before, ...after].some(({ text }) => explains(text)) || (next !== undefined && isSentence(next));
}

function judgeTable(table: PageNode): Failure | undefined {
  const cells = descendantsOf(table).filter((el) => isCell(el) && isVisible(el));
  const headers = cells.filter((cell) => roleOf(cell) === 'columnheader' && hasContent(cell));
  const header = unionOf(headers.flatMap(({ box }) => box ?? []));
  const body = cells.filter((cell) => roleOf(cell) !== 'columnheader' && !isInFooter(cell));
  // Blank cells in a grid are a calendar or a sheet to fill in.
  if (!header || headers.length < 2 || body.length > 1 || body.some(hasContent)) return undefined;
  const inside = runsBetween(table.page, (headers.at(-1)?.last ?? 0) + 1, table.last);
  if (inside.some(({ node }) => !isInFooter(node)) || explains(joinRuns(inside))) return undefined;

  const under = { ...header, y: bottomOf(header), h: ATTACHED_PX };
  const isRowOfAnother = (node: PageNode) =>
    node.index > table.last && (isCell(node) || roleOf(node) === 'row');
  if (nodesIn(table.page, under).some(isRowOfAnother) || isTableExplained(table, under.y)) return undefined;
  return fail(table, {
    summary: `The table headed ${quote(headers.map(shownTextOf).join(', '))} has no rows, and nothing says why.`,
    measured: { columns: headers.length, rows: 0 },
  });
}

const isInFooter = (node: PageNode): boolean => closest(node, ({ tag }) => tag === 'tfoot') !== undefined;

function isEmptyList(el: PageNode): boolean {
  if (childElementsOf(el).some(({ tag }) => tag !== 'template') || !isDrawn(el)) return false;
  const isList = /^(list|feed)$/.test(roleOf(el) ?? '') || LIST_HINT.test(`${el.attrs.class} ${el.attrs.id}`);
  return isList && (el.box?.w ?? 0) >= MIN_LIST_WIDTH_PX && !hasContent(el) && !menuAround(el);
}

/** An empty list is invisible. What people see is a title that leads to nothing. */
function judgeList(list: PageNode): Failure | undefined {
  const panel = closest(list, (el) => readableRunsIn(el).length > 0);
  if (!panel?.box || !list.box || !isVisible(panel) || looksBusy(panel) || busyAround(list)) return undefined;
  const prose = readableRunsIn(panel).filter(({ node }) => !controlAround(node));
  const title = joinRuns(prose);
  const isTitle = prose.every(({ node }) => node.index < list.index) && countWords(title) <= MAX_TITLE_WORDS;
  if (!title || !isTitle || explains(shownTextOf(panel))) return undefined;

  const others = objectsIn(panel);
  if (others.some((el) => el.index > list.index && !controlAround(el))) return undefined;
  const after = others.find((el) => el.index > list.index)?.box?.y ?? bottomOf(panel.box);
  const gapPx = Math.round(after - list.box.y);
  // Under a field, a list with no room of its own waits for what is typed.
  const isTitledBox =
    isBoxed(panel) && prose.some(({ node }) => headingAround(node)) && !others.some(isField);
  if (gapPx < MIN_GAP_PX && !isTitledBox) return undefined;
  return fail(isVisible(list) ? list : panel, {
    summary: `The list under ${quote(title)} has no items, and nothing says why.`,
    measured: { items: 0, gapPx },
    box: panel.box,
  });
}

/** A card that holds a title over blank space, with no list left in it to go by. */
function judgePanel(title: Passage, lists: readonly PageNode[]): Failure | undefined {
  const { block, runs, text } = title;
  const { node } = runs[0];
  const isTitle = headingAround(node) !== undefined || Number(node.style['font-weight']) >= TITLE_WEIGHT;
  if (!isTitle || countWords(text) > MAX_TITLE_WORDS || /\d/.test(text) || controlAround(node))
    return undefined;
  const titleBottom = bottomOf(block.box ?? node.page.viewport);
  const panel = closest(
    block,
    (el) => isBoxed(el) && el.box !== undefined && bottomOf(el.box) - titleBottom >= MIN_BLANK_PX,
  );
  if (!panel?.box || !block.box || readableRunsIn(panel).length > runs.length) return undefined;
  if (lists.some((list) => isInside(list, panel))) return undefined;
  const isTile = isColourful(surfaceOf(panel)) || block.box.y - panel.box.y > MIN_GAP_PX;
  if (isTile || explains(text) || looksBusy(panel) || busyAround(panel) || overlayOf(panel)) return undefined;
  const showsMore = (part: PageNode) =>
    part.box !== undefined &&
    bottomOf(part.box) > titleBottom + MIN_GAP_PX &&
    isVisible(part) &&
    (hasContent(part) ? !isInside(block, part) : isBoxed(part));
  if (hasBackgroundPicture(panel) || descendantsOf(panel).some(showsMore) || isCovered(panel))
    return undefined;
  const isLaidOver = (other: PageNode) =>
    other.lines !== undefined && !isInside(other, panel) && isVisible(other);
  if (nodesIn(panel.page, panel.box).some(isLaidOver)) return undefined;
  return fail(panel, {
    summary: `The box titled ${quote(text)} is blank, and nothing says why.`,
    measured: { items: 0, gapPx: Math.round(bottomOf(panel.box) - titleBottom) },
  });
}

export const unexplainedEmpty = defineCheck({
  id: 'unexplained-empty',
  title: 'A table or list is empty, with no message',
  category: 'state',
  severity: 'medium',
  why: 'People cannot tell whether there is nothing to show, it is still loading, or it failed.',
  fix: 'Show a message in place of the rows that says why there are none and what to do next.',
  needs: ['page'],

  *run({ page }) {
    const tables = page.elements.filter((el) => isTable(el) && isVisible(el));
    const lists = page.elements.filter((el) => isEmptyList(el) && overlayOf(el)?.kind !== 'menu');
    const panels = passagesOf(page).flatMap((passage) => judgePanel(passage, lists) ?? []);
    if (tables.length + lists.length + panels.length === 0) yield INAPPLICABLE;
    for (const table of tables) {
      const failure = judgeTable(table);
      if (failure && !isCovered(table)) yield failure;
    }
    yield* lists.flatMap((list) => judgeList(list) ?? []);
    yield* panels;
  },
});
