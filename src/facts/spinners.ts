// The signs by which a page says that it is busy.
import { memoise } from '../core/collections.js';
import { bordersOf, fillOf } from './colours.js';
import { countInside } from './dom.js';
import {
  ancestorsOf,
  descendantsOf,
  isElement,
  isInside,
  isPseudo,
  type Page,
  type PageNode,
} from './page.js';
import { readableRunsIn } from './passages.js';
import { roleOf } from './roles.js';
import { isVisible } from './visibility.js';
import { LOADING } from './words/messages.js';

const MIN_SIDE_PX = 8;
const MAX_SIDE_PX = 160;
/** How far above the moving part its name may be. */
const MAX_WRAPPERS = 3;
const SPINNER_HINT =
  /spin(?!\w*(button|box))|\bload(er|ing)|preloader|throbber|busy|circular-?progress|progress-?circ/i;

const loopersOf = memoise((page: Page) =>
  page.elements.filter((el) => el.flags.includes('looping') || el.attrs.repeatCount === 'indefinite'),
);

/** Whether the element, or something in it, moves for ever. */
const isLooping = (el: PageNode): boolean =>
  // The browser reports the motion of a pseudo-element on its owner.
  countInside(loopersOf(el.page), el) > 0 || (isPseudo(el) && el.parent?.flags.includes('looping') === true);

const isIndeterminate = (el: PageNode): boolean =>
  roleOf(el) === 'progressbar' && !('aria-valuenow' in el.attrs) && !('value' in el.attrs);

function isNamedSpinner(el: PageNode): boolean {
  const { class: classes, id, alt, 'aria-label': label } = el.attrs;
  const file = el.image?.url.startsWith('data:') ? '' : el.image?.url.split('/').at(-1);
  const name = label ?? alt;
  return (
    SPINNER_HINT.test([el.tag, classes, id, file].join(' ')) ||
    isIndeterminate(el) ||
    (name !== undefined && LOADING.leads(name))
  );
}

/** Whether all that stands with it is a word such as "Loading…". */
export function hasLoadingCaption({ parent }: PageNode): boolean {
  const [caption, other] = parent ? readableRunsIn(parent) : [];
  return caption !== undefined && !other && LOADING.leads(caption.text);
}

/** A ring with a gap or a bright arc, where a whole ring or a dot would be a pulse. */
function isArc(part: PageNode): boolean {
  const { style, attrs } = part;
  if (part.tag === 'circle') return 'stroke-dasharray' in attrs;
  if (style['border-radius'] === '0px' || !part.box) return false;
  const isUneven = Object.keys(bordersOf(part)).length % 4 > 0 || /\) \w+\(/.test(style['border-color']);
  return (
    (style['border-width'] !== '0px' && isUneven) || style['background-image'].includes('conic-gradient')
  );
}

const paints = (part: PageNode): boolean =>
  isVisible(part) &&
  (/^(svg|img|progress|::before|::after)$/.test(part.tag) ||
    fillOf(part).a > 0 ||
    part.style['background-image'] !== 'none' ||
    Object.keys(bordersOf(part)).length > 0);

function hasSpinnerSize({ box }: PageNode): boolean {
  return box !== undefined && Math.min(box.w, box.h) >= MIN_SIDE_PX && Math.max(box.w, box.h) <= MAX_SIDE_PX;
}

/** Animated pictures move without the browser telling, so their names must do. */
function isAnimatedPicture(el: PageNode): boolean {
  const url = el.image?.url ?? `${el.style['background-image']} ${el.style['mask-image']}`;
  if (!url.includes('data:image/svg'))
    return /(spin|load)[^/]*\.(gif|svg|webp)\b/i.test(url) && !/(up|down)load/i.test(url);
  return !el.image && /(^|[-_ ])(spinner|loader|loading)( |$)/i.test(el.attrs.class ?? '');
}

function isSpinner(el: PageNode): boolean {
  if (!hasSpinnerSize(el)) return false;
  const moves = isLooping(el) || isAnimatedPicture(el);
  if (!moves && !(isIndeterminate(el) || SPINNER_HINT.test(el.attrs.class ?? ''))) return false;
  const parts = [el, ...descendantsOf(el)];
  if (readableRunsIn(el).length > 0 || !parts.some(paints)) return false;
  if (parts.some(isArc)) return true;
  return (
    moves &&
    (hasLoadingCaption(el) || [...parts, ...ancestorsOf(el).slice(0, MAX_WRAPPERS)].some(isNamedSpinner))
  );
}

/** Visible spinners, none inside another. A pulsing dot or a bouncing arrow is not one. */
export const spinnersOf = memoise((page: Page): PageNode[] => {
  const spinners: PageNode[] = [];
  const isCandidate = (node: PageNode) =>
    (isElement(node) || (isPseudo(node) && isLooping(node))) && isVisible(node);
  for (const el of page.nodes.filter(isCandidate)) {
    const last = spinners.at(-1);
    if (!(last && isInside(el, last)) && isSpinner(el)) spinners.push(el);
  }
  return spinners;
});

/** What fades in and out is held at its first frame, where it may not be seen. */
const isMoving = (el: PageNode): boolean => el.flags.includes('looping') && el.box !== undefined;

const saysBusy = (el: PageNode): boolean =>
  el.attrs['aria-busy'] === 'true' ||
  isIndeterminate(el) ||
  /skeleton|shimmer/i.test(`${el.tag} ${el.attrs.class}`);

const busySignsOf = memoise((page: Page) =>
  page.elements.filter((el) => isMoving(el) || (saysBusy(el) && isVisible(el))),
);

/** Whether the element is, or holds, a spinner, a skeleton or any other sign that content is on its way. */
export const looksBusy = (el: PageNode): boolean =>
  countInside(busySignsOf(el.page), el) + countInside(spinnersOf(el.page), el) > 0;
