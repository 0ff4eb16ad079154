// A quick look for text in trouble. It only decides whether a snapshot is worth its cost: the checks judge.
import type { Box } from '../../../../../core/geometry.js';
import { walkTree } from '../../roots.js';
import { boxOf, overlap, parentOf, rectOf } from '../dom.js';

export type Trouble = 'cut' | 'overlap' | 'beyond';
export type Troubles = Record<Trouble, Set<Text>>;

/** The band of a line that letters fill, and how much of it may be lost unnoticed. */
const INK_EM = 0.8;
const SLACK_EM = 0.15;
/** Smaller boxes hide their text on purpose. */
const SMALLEST_PORT_PX = 3;
const FAR_PX = 1e7;
const EVERYWHERE: Box = { x: -FAR_PX, y: -FAR_PX, w: 2 * FAR_PX, h: 2 * FAR_PX };

/** What the boxes around an element do to its text. */
interface Setting {
  /** All that can be reached, by scrolling if need be. */
  reach: Box;
  /** Text on different planes slides past each other. */
  plane: Element | undefined;
  block: Element | undefined;
}

interface Letters extends Box {
  text: Text;
  setting: Setting;
}

const rightOf = ({ x, w }: Box): number => x + w;

function intersect(a: Box, b: Box): Box | undefined {
  const shared = overlap(a, b);
  return shared.w > 0 && shared.h > 0 ? shared : undefined;
}

function reachInside(element: Element, style: CSSStyleDeclaration, outer: Box): Box {
  const port = rectOf(element);
  const shown = intersect(port, outer);
  if (!shown || Math.min(shown.w, shown.h) < SMALLEST_PORT_PX) return { ...port, w: 0, h: 0 };
  const limitOf = (overflow: string, isSigned: boolean) =>
    /auto|scroll/.test(overflow) || isSigned ? EVERYWHERE : overflow === 'visible' ? outer : shown;
  const { x, w } = limitOf(style.overflowX, style.textOverflow !== 'clip');
  const { y, h } = limitOf(style.overflowY, style.webkitLineClamp !== 'none');
  return { x, y, w, h };
}

function settingReader(): (element: Element) => Setting {
  const window = { x: 0, y: 0, w: innerWidth, h: innerHeight };
  const known = new Map<Element, Setting>();
  const settingOf = (element: Element): Setting => {
    const setting = known.get(element) ?? read(element);
    known.set(element, setting);
    return setting;
  };
  const read = (element: Element): Setting => {
    const style = getComputedStyle(element);
    const parent = parentOf(element);
    const outer = parent ? settingOf(parent) : { reach: EVERYWHERE, plane: undefined, block: undefined };
    const isFixed = style.position === 'fixed';
    const isRoot = element === document.body || !parent;
    const clips = !isRoot && style.overflow !== 'visible' && !/^(inline|contents)$/.test(style.display);
    const scrolls = clips && /auto|scroll/.test(style.overflow) && element.scrollWidth > element.clientWidth;
    const reach = isFixed ? window : outer.reach;
    const isPane = scrolls || (clips && element.scrollHeight > element.clientHeight);
    return {
      reach: clips ? reachInside(element, style, reach) : reach,
      plane: isFixed || isPane || style.position === 'sticky' ? element : outer.plane,
      block: /^(inline|contents)$/.test(style.display) ? outer.block : element,
    };
  };
  return settingOf;
}

function* textsOf(elements: readonly Element[]): Generator<[Text, Element]> {
  for (const element of elements) {
    for (let child = element.firstChild; child; child = child.nextSibling) {
      if (!(child instanceof Text) || !/[\p{L}\p{N}]/u.test(child.data)) continue;
      const holder = child.assignedSlot?.parentElement ?? element;
      const isDrawn = holder.checkVisibility({ opacityProperty: true, visibilityProperty: true });
      if (isDrawn && holder instanceof HTMLElement) yield [child, holder];
    }
  }
}

function overlapsAmong(lines: Letters[]): Set<Text> {
  const overlapping = new Set<Text>();
  let open: Letters[] = [];
  for (const line of lines.sort((a, b) => a.y - b.y)) {
    open = open.filter(({ y, h }) => y + h > line.y);
    for (const other of open) {
      if (other.setting.block === line.setting.block || other.setting.plane !== line.setting.plane) continue;
      const shared = intersect(line, other);
      if (shared && shared.w > line.h / 3 && shared.h > line.h / 4)
        overlapping.add(line.text).add(other.text);
    }
    open.push(line);
  }
  return overlapping;
}

export function findTroubles(): Troubles {
  const settingOf = settingReader();
  const range = new Range();
  const [cut, beyond] = [new Set<Text>(), new Set<Text>()];
  const lines: Letters[] = [];
  for (const [text, holder] of textsOf(walkTree().elements)) {
    const setting = settingOf(holder);
    const { reach, plane } = setting;
    if (reach.w === 0) continue;
    const fontSizePx = Number.parseFloat(getComputedStyle(holder).fontSize);
    range.selectNodeContents(text);
    for (const rect of range.getClientRects()) {
      const h = Math.min(rect.height, fontSizePx * INK_EM);
      const ink = { ...boxOf(rect), y: rect.y + (rect.height - h) * 0.55, h };
      // Drawers and slides wait wholly to one side.
      if (ink.w === 0 || ink.x >= rightOf(reach) || rightOf(ink) <= reach.x) continue;
      const shown = intersect(ink, reach);
      if (!shown || Math.max(ink.w - shown.w, ink.h - shown.h) > fontSizePx * SLACK_EM) cut.add(text);
      if (!shown) continue;
      lines.push({ ...shown, text, setting });
      const sticksOut = rightOf(shown) > innerWidth + 1 || (shown.x < -1 && rightOf(shown) > 0);
      if (sticksOut && !(plane && plane.scrollWidth > plane.clientWidth)) beyond.add(text);
    }
  }
  return { cut, beyond, overlap: overlapsAmong(lines) };
}
