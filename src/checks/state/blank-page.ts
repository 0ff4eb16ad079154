import { type Box, intersect } from '../../core/geometry.js';
import type { Raster } from '../../core/requests.js';
import { modalOf } from '../../facts/overlays.js';
import { closest, descendantsOf, type Page, type PageNode } from '../../facts/page.js';
import { runsIn } from '../../facts/passages.js';
import { roleOf } from '../../facts/roles.js';
import { nodesIn } from '../../facts/spatial.js';
import { looksBusy } from '../../facts/spinners.js';
import { isDrawn } from '../../facts/visibility.js';
import { landmarkAround } from '../around.js';
import { defineCheck, fail, undecided } from '../check.js';
import { hasContent } from './content.js';

/** Of a channel, from one pixel to the next. A gradient stays below this, and an edge does not. */
const EDGE_STEP = 8;
/** Keeps the borders and shadows of the bars around a blank area out of it. */
const RIM_PX = 24;
/** The share of the window's height from which a gap is a missing page. */
const MIN_GAP_SHARE = 0.4;

function isFeatureless({ width, data }: Raster): boolean {
  const row = width * 4;
  const differs = (at: number, other: number) => Math.abs((data[at] ?? 0) - (data[other] ?? 0)) > EDGE_STEP;
  for (let at = row; at < data.length; at++) {
    if (differs(at, at - row) || (at % row >= 4 && differs(at, at - 4))) return false;
  }
  return true;
}

/** The main region, where the page has a frame of header and navigation around it and nothing else. */
function emptyMainOf(page: Page, root: PageNode): PageNode | undefined {
  const mains = page.elements.filter((el) => roleOf(el) === 'main' && el.root === root && el.box);
  if (mains.some(hasContent) || modalOf(page)) return undefined;
  return runsIn(root).every(({ node }) => landmarkAround(node)) ? mains[0] : undefined;
}

/** A main region with no content may have no height, and leave the rest of the window bare. */
function gapAt({ box, page }: PageNode): Box | undefined {
  const h = page.viewport.h * MIN_GAP_SHARE;
  const gap = box && { x: box.x + RIM_PX, y: box.y + RIM_PX, w: box.w - 2 * RIM_PX, h };
  return gap && nodesIn(page, gap).every((node) => !node.lines) ? intersect(gap, page.viewport) : undefined;
}

export const blankPage = defineCheck({
  id: 'blank-page',
  title: 'The page is blank',
  category: 'state',
  severity: 'critical',
  why: 'People get nothing to read or do, and no word of what went wrong.',
  fix: 'Find the script error, failed request or style that keeps the content from showing, and show a message when rendering fails.',
  needs: ['page'],

  *run({ page, ask }) {
    const [root] = page.nodes;
    if (!root) return;
    const region = hasContent(root) ? emptyMainOf(page, root) : root;
    if (!region) return;
    if (looksBusy(region)) {
      yield undecided('page', 'The page showed only a sign of loading.');
      return;
    }
    // Pages can be drawn with nothing but boxes and shadows.
    const box = region === root ? page.viewport : gapAt(region);
    const pixels = box && ask('pixels', { box });
    if (!pixels || !isFeatureless(pixels)) return;

    const hiddenText = descendantsOf(region).find((node) => node.lines && !isDrawn(node));
    const hider = hiddenText && closest(hiddenText, (node) => !node.parent || isDrawn(node.parent));
    yield fail(region === root ? 'page' : region, {
      summary:
        region === root
          ? 'The page shows no text, picture or control.'
          : 'The page shows its header or navigation, but nothing in its main region.',
      box,
      suspects: hider ? [{ node: hider, properties: ['opacity', 'visibility'] }] : [],
    });
  },
});
