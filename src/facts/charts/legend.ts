// A legend is a set of names, each with a small patch of colour beside it, in SVG or in HTML.
import type { LegendEntry } from '../../core/charts.js';
import { groupBy, memoise } from '../../core/collections.js';
import { coloursIn, toHex } from '../../core/colour.js';
import { type Box, centreOf, gapBetween, inflate, intersect, rightOf, union } from '../../core/geometry.js';
import { collapseSpace } from '../../core/text.js';
import { bordersOf, fillOf } from '../colours.js';
import { nearest, svgAround } from '../dom.js';
import { textOf } from '../names.js';
import { closest, descendantsOf, isElement, isInside, type PageNode } from '../page.js';
import { isControl } from '../roles.js';
import { spatialIndex } from '../spatial.js';
import { isReadable } from '../text.js';
import { isDrawn, opacityOf } from '../visibility.js';
import { isAmount } from './labels.js';
import { shapesIn } from './shapes.js';
import { type Boxed, cardOf, isBoxed, neighboursOf, textsAround } from './surroundings.js';

export interface Swatch {
  node: PageNode;
  box: Box;
  colours: string[];
}

export interface Key extends LegendEntry {
  name: Boxed;
  swatches: Swatch[];
}

const LARGEST_SWATCH = { w: 48, h: 26 };
/** The box of a stroked path leaves room for the sharpest corners that it might have. */
const MITRE_SLACK_PX = 10;
const LEAST_SWATCH_PX = 4;
const WIDEST_GAP_PX = 18;
const ALIGNED_PX = 3;
/** An entry that is switched off fades at least this much. */
const FADED_OPACITY = 0.6;
const BULLET = /^\s*[\p{Private_Use}•●⬤■◼▪▬◆━—]\s*$/u;

function isSwatchSized({ tag, box }: PageNode): boolean {
  const slackPx = tag === 'path' ? MITRE_SLACK_PX : 0;
  return (
    box !== undefined &&
    box.w >= LEAST_SWATCH_PX &&
    box.w <= LARGEST_SWATCH.w + slackPx &&
    box.h <= LARGEST_SWATCH.h + slackPx
  );
}

function htmlColoursOf(node: PageNode): string[] {
  if (node.text && BULLET.test(node.text)) return [node.style.color];
  if (isReadable(node.text ?? '') || (isElement(node) && isReadable(textOf(node)))) return [];
  const fills =
    fillOf(node).a > 0 ? coloursIn(node.style['background-color'] + node.style['background-image']) : [];
  return [...fills, ...Object.values(bordersOf(node))].filter(({ a }) => a > 0).map(toHex);
}

const languageAround = nearest(({ tag }) => tag === 'svg' || tag === 'foreignobject');
const isHtml = (node: PageNode): boolean => languageAround(node)?.tag !== 'svg';

const swatchesIn = memoise((card: PageNode): Swatch[] =>
  descendantsOf(card)
    .filter(isBoxed)
    .flatMap((node): Swatch[] => {
      if (node.tag === 'svg') return shapesIn(node, node.box);
      const isPatch = isSwatchSized(node) && isHtml(node) && isDrawn(node) && !isControl(node);
      return isPatch ? [{ node, box: node.box, colours: htmlColoursOf(node) }] : [];
    })
    .filter(({ node, colours }) => colours.length > 0 && isSwatchSized(node)),
);

function isOff(name: PageNode, swatch: PageNode): boolean {
  const isStruck = (at: PageNode) => at.style['text-decoration-line'].includes('line-through');
  const saysOff = ({ attrs }: PageNode) =>
    attrs['aria-pressed'] === 'false' || attrs['aria-checked'] === 'false';
  return (
    Math.min(opacityOf(name), opacityOf(swatch)) < FADED_OPACITY ||
    closest(name, (at) => isStruck(at) || saysOff(at)) !== undefined
  );
}

/** Each name that has a swatch on the given side: -1 for the left. */
function keysOn(side: -1 | 1, names: readonly Boxed[], swatches: readonly Swatch[]): Key[] {
  const near = spatialIndex(swatches, ({ box }) => inflate(box, 1));
  return names.flatMap((name) => {
    const { y } = centreOf(name.box);
    const edge = side < 0 ? name.box.x : rightOf(name.box);
    const beside = near({ ...name.box, x: edge - WIDEST_GAP_PX, w: 2 * WIDEST_GAP_PX })
      .filter(
        ({ box }) => (centreOf(box).x - edge) * side > 0 && Math.abs(centreOf(box).y - y) <= name.box.h / 2,
      )
      .sort((a, b) => gapBetween(a.box, name.box) - gapBetween(b.box, name.box));
    const [first] = beside;
    if (!first) return [];
    // A line with a marker on it is one swatch.
    const own = beside.filter(({ box }) => intersect(inflate(box, 1), inflate(first.box, 1)));
    return {
      name,
      swatches: own,
      text: collapseSpace(name.text ?? ''),
      colours: [...new Set(own.flatMap(({ colours }) => colours))],
      box: union(first.box, name.box),
      isOff: isOff(name, first.node),
    };
  });
}

/** Labelled points lie anywhere, and ticks share a colour. The entries of a legend line up, and differ. */
function legendAmong(keys: readonly Key[]): Key[] {
  const linesUp = (one: Key, other: Key) =>
    [({ x }: Box) => x, rightOf, (box: Box) => centreOf(box).y].some(
      (edge) => Math.abs(edge(one.box) - edge(other.box)) <= ALIGNED_PX,
    );
  const style = ({ name }: Key) => `${name.style['font-size']} ${Boolean(svgAround(name))}`;
  const [largest = []] = [...groupBy(keys, style).values()].sort((a, b) => b.length - a.length);
  const aligned = largest.filter((key) => largest.some((other) => other !== key && linesUp(key, other)));
  const distinct = new Set(aligned.map(({ colours }) => colours.join())).size;
  return distinct >= 2 && distinct > aligned.length / 2 && aligned.length > largest.length / 2 ? largest : [];
}

function legendIn(texts: readonly Boxed[], swatches: readonly Swatch[]): Key[] {
  const names = texts.filter(({ text = '' }) => !isAmount(text.trim()) || /^\s*(19|20)\d\d\s*$/.test(text));
  const [left, right] = [legendAmong(keysOn(-1, names, swatches)), legendAmong(keysOn(1, names, swatches))];
  const isRightToLeft = names[0]?.style.direction === 'rtl';
  return right.length > left.length || (isRightToLeft && right.length === left.length) ? right : left;
}

/** The legend that an SVG drawing holds, drawn or as HTML. */
export const legendInside = (svg: Boxed, texts: readonly Boxed[], shapes: readonly Swatch[]): Key[] =>
  legendIn(texts, [
    ...shapes.filter(({ node }) => isSwatchSized(node)),
    ...swatchesIn(svg).filter(({ node }) => isHtml(node)),
  ]);

/** The legend that stands beside a surface or lies over it, unless another chart is nearer to it. */
export const legendAround = memoise((surface: Boxed): Key[] => {
  const swatches = swatchesIn(cardOf(surface)).filter(({ node }) => !isInside(node, surface));
  const isOwn = ({ box }: Boxed) =>
    neighboursOf(surface).every((other) => gapBetween(box, other.box) >= gapBetween(box, surface.box));
  return legendIn(textsAround(surface).filter(isOwn), swatches);
});
