import { uniqueBy } from '../../core/collections.js';
import { areaOf, type Box, bottomOf, centreOf, contains, shareInside, unionOf } from '../../core/geometry.js';
import { plural } from '../../core/text.js';
import { buttonsOf } from '../../facts/actions.js';
import { countBefore, nearest } from '../../facts/dom.js';
import { isBoxed } from '../../facts/messages.js';
import { isOutOfFlow } from '../../facts/overlays.js';
import {
  ancestorsOf,
  closest,
  descendantsOf,
  isInside,
  isPageRoot,
  type PageNode,
} from '../../facts/page.js';
import { isCovered } from '../../facts/paint.js';
import { readableRunsIn, shownTextOf } from '../../facts/passages.js';
import { likeSiblingsOf, MIN_LIKE_SIBLINGS, repeatItemOf, repeatOf } from '../../facts/repeats.js';
import { isChoice, isField, isHeading, roleOf } from '../../facts/roles.js';
import { hasLoadingCaption, spinnersOf } from '../../facts/spinners.js';
import type { TextRun } from '../../facts/text.js';
import { isVisible } from '../../facts/visibility.js';
import { headingsOf } from '../../facts/wording.js';
import { FURTHER, LOADING, SPECIMEN_TOPIC } from '../../facts/words/messages.js';
import { controlAround } from '../around.js';
import { defineCheck, fail, INAPPLICABLE, undecided } from '../check.js';
import { objectsIn } from './content.js';

/** Less than this is a caption or a placeholder, and not data. */
const MIN_PIECES = 3;
const MIN_CHARACTERS = 80;
/** Smaller spinners mark one field or one row as busy. */
const MIN_SIDE_PX = 16;
/** From a spinner down to the first row, with room for a table's header. */
const MAX_LEAD_PX = 96;
/** A layer this many times the area of its spinner marks out what is loading. */
const MIN_VEIL_RATIO = 16;

type Datum = Pick<TextRun, 'node' | 'text'>;

/** Titles and controls are there before the data is. */
const furnitureAround = nearest(
  (el) =>
    isHeading(el) ||
    /^(columnheader|button|navigation|banner|contentinfo)$/.test(roleOf(el) ?? '') ||
    el.tag === 'label',
);

const saysOnlyLoading = (text: string): boolean => text === '' || (LOADING.has(text) && !FURTHER.has(text));

/** Under a title such as "Loading state for tables", or its subtitle, a spinner is an exhibit. */
function isExhibit({ page, index }: PageNode): boolean {
  const headings = headingsOf(page);
  const before = countBefore(headings, index);
  const titles = headings.slice(Math.max(0, before - 2), before).map(shownTextOf);
  return titles.some((title) => LOADING.has(title) && SPECIMEN_TOPIC.has(title));
}

/** The spinner with its wrappers and its caption. */
function indicatorOf(spinner: PageNode): PageNode {
  const isOnlyIndicator = (el: PageNode) =>
    readableRunsIn(el).length <= 1 &&
    saysOnlyLoading(shownTextOf(el)) &&
    objectsIn(el).every((object) => isInside(object, spinner));
  const ancestors = ancestorsOf(spinner);
  return ancestors[ancestors.findIndex((el) => !isOnlyIndicator(el)) - 1] ?? spinner;
}

function dataIn(holder: PageNode, layer: PageNode): Datum[] {
  // To a spinner within a list of links, those links are the data.
  const isData = (node: PageNode) => {
    const furniture = furnitureAround(node);
    return !furniture || (roleOf(furniture) === 'navigation' && isInside(layer, furniture));
  };
  const values = descendantsOf(holder)
    .filter((node) => isField(node) && !isChoice(node) && node.tag !== 'select' && isVisible(node))
    .flatMap((node) => (node.value ? [{ node, text: node.value }] : []));
  return [...readableRunsIn(holder), ...values].filter(
    ({ node }) => !isInside(node, layer) && isData(node) && !isCovered(node),
  );
}

const isSubstantial = (data: Datum[]): boolean =>
  data.length >= MIN_PIECES || data.reduce((sum, { text }) => sum + text.length, 0) >= MIN_CHARACTERS;

const middleOf = ({ x, y, w, h }: Box): Box => ({ x: x + w / 4, y: y + h / 8, w: w / 2, h: (h * 3) / 4 });

/** The data that shows under or around a spinner that floats. */
function dataUnder(spinner: PageNode, box: Box, indicator: PageNode): Datum[] {
  const layer = closest(spinner, isOutOfFlow);
  if (!layer || !isInside(layer, indicator)) return [];
  const centre = { ...centreOf(box), w: 0, h: 0 };
  const holder = closest(
    indicator.parent,
    (el) => isPageRoot(el) || (el.box !== undefined && contains(el.box, centre)),
  );
  // A floating spinner may stand for an empty box of its own, such as a picture's frame.
  const isInOwnBox = !isOutOfFlow(indicator) && indicator.box && contains(indicator.box, centre);
  // One pinned to a corner of the window tells of work in the background.
  const isInCorner = layer.style.position === 'fixed' && !contains(middleOf(spinner.page.viewport), centre);
  if (!holder?.box || isInOwnBox || isInCorner) return [];
  const isVeil = layer.box && areaOf(layer.box) > MIN_VEIL_RATIO * areaOf(box);
  const reach = (isVeil && layer.box) || holder.box;
  const data = dataIn(holder, indicator).filter(({ node }) => node.box && shareInside(node.box, reach) > 0.5);
  const extent = unionOf(data.flatMap(({ node }) => node.box ?? []));
  return extent && box.y < bottomOf(extent) && bottomOf(box) > extent.y ? data : [];
}

/** The rows that follow a spinner which has a line to itself. One that follows the rows loads more of them. */
function dataAfter(box: Box, indicator: PageNode): Datum[] {
  const { parent } = indicator;
  if (!parent || isOutOfFlow(indicator) || isBoxed(indicator) || repeatOf(indicator)) return [];
  const data = dataIn(parent, indicator).filter(({ node }) => node.index > indicator.index);
  const item = data[0] && repeatItemOf(data[0].node);
  if (!item?.box || !isInside(item, parent) || likeSiblingsOf(item).length < MIN_LIKE_SIBLINGS) return [];
  const hasOwnLine = readableRunsIn(parent).every(
    ({ node }) =>
      isInside(node, indicator) || !node.box || node.box.y >= bottomOf(box) || bottomOf(node.box) <= box.y,
  );
  const isSameSection = readableRunsIn(parent).every(
    ({ node }) => node.index < indicator.index || node.index > item.index || !closest(node, isHeading),
  );
  const lead = item.box.y - bottomOf(indicator.box ?? box);
  return hasOwnLine && isSameSection && lead >= 0 && lead <= MAX_LEAD_PX && !isBoxed(item) ? data : [];
}

export const lingeringSpinner = defineCheck({
  id: 'lingering-spinner',
  title: 'A spinner stays over data that has loaded',
  category: 'state',
  severity: 'medium',
  why: 'People wait for something that has already happened, or distrust what they see.',
  fix: 'Clear the loading state when the request ends, whether it succeeds or fails.',
  needs: ['page', 'network'],

  *run({ page, network }) {
    const spinners = spinnersOf(page);
    if (spinners.length === 0) yield INAPPLICABLE;
    const isFetching = network.some(
      ({ outcome, type }) => /open|withheld/.test(outcome) && /fetch|xhr/.test(type),
    );

    // Each of a row of bouncing dots moves by itself.
    for (const spinner of uniqueBy(spinners, indicatorOf)) {
      const { box } = spinner;
      const isSlight = Math.max(box?.w ?? 0, box?.h ?? 0) < MIN_SIDE_PX && !hasLoadingCaption(spinner);
      if (!box || isSlight || controlAround(spinner) || isCovered(spinner)) continue;
      if (buttonsOf(page).some((button) => isInside(spinner, button))) continue;
      const indicator = indicatorOf(spinner);
      const data = [dataUnder(spinner, box, indicator), dataAfter(box, indicator)].find(isSubstantial);
      if (!data || isExhibit(spinner)) continue;
      yield isFetching
        ? undecided(spinner, 'A spinner was over data while a request had no answer.')
        : fail(spinner, {
            summary: `A spinner still shows with ${plural(data.length, 'piece')} of loaded text, and no request is open.`,
            measured: { loadedTexts: data.length },
          });
    }
  },
});
