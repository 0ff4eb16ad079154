// What boxes cut off, and the designs that do so on purpose.
import { memoise } from '../../core/collections.js';
import { coloursIn } from '../../core/colour.js';
import {
  type Box,
  bottomOf,
  centreOf,
  contains,
  inflate,
  intersect,
  overhang,
  unionOf,
} from '../../core/geometry.js';
import type { Clip } from '../../facts/clipping.js';
import { nameOf, textOf } from '../../facts/names.js';
import { ancestorsOf, childElementsOf, isInside, isPageRoot, type PageNode } from '../../facts/page.js';
import { isControl } from '../../facts/roles.js';
import { nodesIn } from '../../facts/spatial.js';
import { hasOwnBox } from '../../facts/style.js';
import { inkOf, type TextRun } from '../../facts/text.js';
import { reachLimitsOf } from '../../facts/visibility.js';
import type { Suspect } from '../check.js';
import { MOVED_BY_SCRIPT, OFFERS_MORE, STEPS_THROUGH } from './words.js';

/** A smaller cut takes only the side bearing of a letter, or the tip of a descender. */
const LEAST_CUT_ACROSS_EM = 0.3;
const LEAST_CUT_DOWN_EM = 0.2;
/** How far from a box its "read more" or its arrows may be. */
const NEARBY_PX = 64;
const LONGEST_TOGGLE = 30;
/** An item that takes this much of its window is shown one at a time. */
const SLIDE_SHARE = 0.7;
const SAME_SIZE_PX = 2;

export interface Cut {
  clip: Clip;
  /** What the clip lets a person reach. */
  limit: Box;
  axis: 'x' | 'y';
  hiddenPx: number;
  /** Whether nothing at all is left. */
  isWhole: boolean;
  /** Whether the edge runs through one of the boxes, and not between two. */
  isSliced: boolean;
}

/** The symptom that text cut by a box is, for the checks that report the box. */
export const cutSymptom = ({ by }: Clip): string => `cut by ${by.index}`;

export const cutSuspectOf = ({ clip, axis }: Cut): Suspect => ({
  node: clip.by,
  properties: axis === 'x' ? ['max-width', 'width', 'overflow-x'] : ['max-height', 'height', 'overflow-y'],
});

/** The innermost clip that puts more of the boxes out of reach than `slack` allows. */
export function cutOf(
  node: PageNode,
  boxes: readonly Box[],
  slack: { x: number; y: number },
): Cut | undefined {
  let left = boxes;
  for (const { clip, limit } of reachLimitsOf(node)) {
    const all = unionOf(left);
    if (!clip || !all) return undefined;
    const beyond = overhang(all, limit);
    const acrossPx = beyond.left + beyond.right >= slack.x ? beyond.left + beyond.right : 0;
    const downPx = beyond.top + beyond.bottom >= slack.y ? beyond.top + beyond.bottom : 0;
    const isSliced = left.some((box) => intersect(box, limit) && !contains(limit, box, slack.y));
    left = left.flatMap((box) => intersect(box, limit) ?? []);
    if (acrossPx + downPx === 0) continue;
    const hiddenPx = Math.round(Math.max(acrossPx, downPx));
    return {
      clip,
      limit,
      axis: acrossPx >= downPx ? 'x' : 'y',
      hiddenPx,
      isWhole: left.length === 0,
      isSliced,
    };
  }
  return undefined;
}

export const textCutOf = memoise(({ node, lines, fontSizePx }: TextRun): Cut | undefined =>
  cutOf(
    node,
    lines.map((line) => inkOf(line, fontSizePx)),
    { x: fontSizePx * LEAST_CUT_ACROSS_EM, y: fontSizePx * LEAST_CUT_DOWN_EM },
  ),
);

/** The same from above and below only, which an ellipsis at the end of the line does not excuse. */
export const heightCutOf = ({ node, lines, fontSizePx }: TextRun): Cut | undefined =>
  cutOf(
    node,
    lines.map((line) => inkOf(line, fontSizePx)),
    { x: Number.POSITIVE_INFINITY, y: fontSizePx * LEAST_CUT_DOWN_EM },
  );

/** The boxes from the node out to the one that cuts it, innermost first. */
export const pathTo = (node: PageNode, { clip }: Cut): PageNode[] =>
  [node, ...ancestorsOf(node)].filter((at) => hasOwnBox(at) && isInside(at, clip.by));

/** An ellipsis is drawn only on the lines of the box that asks for it, and never by a flex box or a grid. */
export function endsInEllipsis(node: PageNode, cut: Cut): boolean {
  const path = pathTo(node, cut);
  if (path.some(({ style }) => style['-webkit-line-clamp'] !== 'none')) return true;
  const { style } = cut.clip.by;
  return cut.axis === 'x' && style['text-overflow'] !== 'clip' && !/flex|grid/.test(style.display);
}

const controlsNear = memoise((clip: Clip): PageNode[] =>
  nodesIn(clip.by.page, inflate(clip.port, NEARBY_PX)).filter(
    (el) => isControl(el) || el.tag === 'label' || (el.flags.includes('clickable') && !isPageRoot(el)),
  ),
);

const hasFade = memoise(({ by, port }: Clip): boolean => {
  const fadesOut = ({ style }: PageNode) => coloursIn(style['background-image']).some(({ a }) => a < 0.1);
  const isAtEdge = ({ box }: PageNode) => box !== undefined && bottomOf(box) >= bottomOf(port) - SAME_SIZE_PX;
  return nodesIn(by.page, port).some(
    (node) => hasOwnBox(node) && !isInside(by, node) && fadesOut(node) && isAtEdge(node),
  );
});

const togglesOf = memoise((clip: Clip): PageNode[] =>
  controlsNear(clip).filter((control) => {
    const { attrs, box } = control;
    if (attrs['aria-controls'] && attrs['aria-controls'] === clip.by.attrs.id) return true;
    const isHeading = attrs['aria-expanded'] === 'false' && isInside(clip.by, control.parent ?? control);
    if (isHeading && !isInside(control, clip.by) && !('aria-haspopup' in attrs)) return true;
    const lowerEnd = { ...clip.port, y: centreOf(clip.port).y, h: clip.port.h / 2 + NEARBY_PX };
    const isAtTheEnd = box !== undefined && intersect(box, lowerEnd) !== undefined;
    if (!isAtTheEnd || 'aria-haspopup' in attrs || !isInside(control, clip.by.parent?.parent ?? clip.by))
      return false;
    const words = nameOf(control) || textOf(control);
    return attrs['aria-expanded'] === 'false' || (words.length <= LONGEST_TOGGLE && OFFERS_MORE.test(words));
  }),
);

/** A link to another page excuses a teaser that ends between two lines, but not half a line of letters. */
const offersTheRest = ({ clip, isSliced }: Cut): boolean =>
  togglesOf(clip).some(({ attrs }) => !isSliced || /^(#|javascript:|$)/.test(attrs.href ?? ''));

const isNamedMover = ({ tag, attrs }: PageNode): boolean =>
  MOVED_BY_SCRIPT.test(`${tag} ${attrs.class ?? ''} ${attrs['aria-roledescription'] ?? ''}`) &&
  tag !== 'body';

/** A scroll bar that a script draws, in a box that hides its own. */
const hasDrawnScrollBar = memoise(({ by }: Clip): boolean =>
  [...childElementsOf(by), ...childElementsOf(by.parent ?? by)].some(
    (el) => el.style.position === 'absolute' && isNamedMover(el) && textOf(el) === '',
  ),
);

const hasArrows = memoise((clip: Clip): boolean =>
  controlsNear(clip).some((control) =>
    STEPS_THROUGH.test(nameOf(control) || textOf(control) || (control.attrs.class ?? '')),
  ),
);

/** Whether the item has a twin next to it along the axis of the cut. */
function isInTrack(item: PageNode, axis: Cut['axis']): boolean {
  const { box, parent, tag } = item;
  if (!box || !parent || /^t[dhr]$/.test(tag)) return false;
  const [size, across] = axis === 'x' ? (['w', 'y'] as const) : (['h', 'x'] as const);
  return childElementsOf(parent).some(
    (other) =>
      other !== item &&
      other.tag === tag &&
      other.box &&
      Math.abs(other.box[size] - box[size]) <= SAME_SIZE_PX &&
      Math.abs(other.box[across] - box[across]) < box[axis === 'x' ? 'h' : 'w'] / 2,
  );
}

/** A carousel, a ticker, a map or a pane that a script scrolls. */
function isMovedByScript(node: PageNode, cut: Cut): boolean {
  const { clip, axis } = cut;
  const path = pathTo(node, cut);
  const inner = path.slice(0, -1);
  const size = axis === 'x' ? 'w' : 'h';
  if (path.some((at) => isNamedMover(at) || /grab|move/.test(at.style.cursor)) || hasDrawnScrollBar(clip))
    return true;
  if (
    inner.some(({ style }) => style.transform !== 'none' || /^transform/.test(style['transition-property']))
  )
    return true;
  const isSlide = (at: PageNode) =>
    (at.box?.[size] ?? 0) >= clip.port[size] * SLIDE_SHARE &&
    (at.box?.[size] ?? 0) <= clip.port[size] + SAME_SIZE_PX;
  return inner.some((at) => isInTrack(at, axis) && (isSlide(at) || (axis === 'x' && hasArrows(clip))));
}

/** Whether the design tells the reader that there is more, or has a way to show it. */
export function isCutOnPurpose(node: PageNode, cut: Cut): boolean {
  const path = pathTo(node, cut);
  if (endsInEllipsis(node, cut) || path.some(({ style }) => style['mask-image'] !== 'none')) return true;
  const folds = (cut.axis === 'x' ? /width/ : /height|grid-template-rows/).test(
    cut.clip.by.style['transition-property'],
  );
  return folds || hasFade(cut.clip) || (cut.axis === 'y' && offersTheRest(cut)) || isMovedByScript(node, cut);
}
