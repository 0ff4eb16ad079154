// Shows another part of the page in the window, without scrolling or resizing it. A filter on the root moves
// what is painted and nothing else: layout, hit tests and the page's scroll and intersection observers see no change.
import { pinStyle } from './motion.js';
import { walkTree } from './roots.js';

const SVG = 'http://www.w3.org/2000/svg';
const FILTER_ID = 'uxray-slide';
/** The filter's picture reaches from the part to the window, and graphics cards cut it beyond 8192 pixels. */
const MAX_REACH_DEVICE_PX = 8000;

let undos: (() => void)[] = [];

function svgElement(tag: string, attrs: Record<string, string | number>, ...children: Element[]): Element {
  const element = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attrs)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

function offsetFilter(dx: number, dy: number): Element {
  const { scrollWidth: w, scrollHeight: h } = document.scrollingElement ?? document.documentElement;
  // The region counts from each filtered element, wherever on the page that is.
  const region = { filterUnits: 'userSpaceOnUse', x: -w, y: -h, width: 2 * w, height: 2 * h };
  const offset = svgElement('feOffset', { dx, dy, 'color-interpolation-filters': 'sRGB' });
  return svgElement('svg', { display: 'none' }, svgElement('filter', { id: FILTER_ID, ...region }, offset));
}

/** Chromium keeps filters, and the opacity under them, off what another origin paints, so it would stay where it is. */
function unfilterable(elements: Iterable<Element>): Element[] {
  return [...elements].flatMap((element) => {
    if (!element.matches('iframe, frame, object, embed')) return [];
    const inner = (element as Partial<HTMLIFrameElement>).contentDocument;
    return inner ? unfilterable(inner.querySelectorAll('iframe, frame, object, embed')) : [element];
  });
}

export function endSlide(): void {
  for (const undo of undos) undo();
  undos = [];
}

/** Stops short of a part that is too far to slide, so that fixed bars stay out of it. Returns how far it went. */
function scrollTowards(dy: number): number {
  if ((Math.abs(dy) + innerHeight) * devicePixelRatio <= MAX_REACH_DEVICE_PX) return 0;
  const home = scrollY;
  undos.push(() => scrollTo({ top: home, behavior: 'instant' }));
  scrollBy({ top: Math.sign(dy) * innerHeight - dy, behavior: 'instant' });
  return Math.round(scrollY - home);
}

/** Until `endSlide`, the window shows the page `dx` and `dy` pixels from its place. Returns how far it scrolled. */
export function slideBy(dx: number, dy: number): number {
  endSlide();
  const scrolled = scrollTowards(dy);
  const filter = offsetFilter(dx, dy + scrolled);
  (document.head ?? document.documentElement).append(filter);

  const hidden = { opacity: 0 };
  const slide = (element: Element) => {
    const own = getComputedStyle(element).filter.replace(/^none$/, '');
    return pinStyle(element, { filter: `${own} url(#${FILTER_ID})` });
  };
  const { elements } = walkTree();
  // The top layer is not painted inside the root, and a shadow tree cannot name our filter.
  const topLayer = elements.filter((element) => element.matches(':modal, :popover-open'));
  const pins = [
    slide(document.documentElement),
    ...topLayer.flatMap((element) => [
      element.getRootNode() === document ? slide(element) : pinStyle(element, hidden),
      element.animate([hidden, hidden], { fill: 'forwards', pseudoElement: '::backdrop' }),
    ]),
    ...unfilterable(elements).map((element) => pinStyle(element, { clipPath: 'inset(50%)' })),
  ];
  undos.push(...pins.map((pin) => () => pin.cancel()), () => filter.remove());
  return scrolled;
}
