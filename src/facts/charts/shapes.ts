// The shapes of an SVG drawing, each with the part that it could play in a chart.
import { type Colour, parseColour, toneOf } from '../../core/colour.js';
import { areaOf, type Box } from '../../core/geometry.js';
import { elementById } from '../dom.js';
import { descendantsOf, type PageNode } from '../page.js';
import { wordSet } from '../roles.js';
import { px } from '../style.js';
import { isDrawn } from '../visibility.js';
import { poseOf } from './labels.js';
import { isBoxy, isOneWay, isRuled, type Outline, outlineOf } from './outline.js';

export interface Shape {
  node: PageNode;
  box: Box;
  /** A `rule` is an axis line, a tick or a grid. */
  part: 'rule' | 'backdrop' | 'bar' | 'point' | 'line' | 'area' | 'slice' | 'other';
  colours: string[];
  corners: number;
}

const SHAPE_TAGS = wordSet('circle ellipse image line path polygon polyline rect use');
/** Greys, including the bluish ones of many themes, stay below this. */
const GREY_CHROMA = 0.045;
/** An axis line with the ticks at its ends. */
const WIDEST_RULE_PX = 12;
const WIDEST_HAIRLINE_PX = 1.5;
/** Some libraries draw bars and points as thick lines. */
const THINNEST_STROKED_BAR_PX = 5;
const WIDEST_POINT_PX = 24;
const LEAST_SLICE_RADIUS_PX = 30;
const MOST_RULE_CORNERS = 6;
const LEAST_BACKDROP_SHARE = 0.35;
/** The one bar of a chart can be large too. */
const LEAST_TINTED_BACKDROP_SHARE = 0.7;

export const isGrey = (colour: Colour): boolean => toneOf(colour).chroma < GREY_CHROMA;

/** A property that the snapshot does not compute, as far as the element itself sets it. */
export function declared({ attrs }: PageNode, name: string): string | undefined {
  return new RegExp(`(?:^|;)\\s*${name}:\\s*([^;]+)`).exec(attrs.style ?? '')?.[1] ?? attrs[name];
}

/** None for a paint that cannot be seen, and the colour of each stop for a gradient. */
export function paintOf(node: PageNode, name: 'fill' | 'stroke'): string[] {
  const paint = node.style[name];
  const amounts = [
    declared(node, `${name}-opacity`),
    name === 'stroke' ? declared(node, 'stroke-width') : '1',
  ];
  if (paint === 'none' || amounts.some((amount = '1') => px(amount) < 0.01)) return [];
  const id = /^url\("?#([^")]+)/.exec(paint)?.[1];
  if (!id) return parseColour(paint)?.a === 0 ? [] : [paint];
  const stops = elementById(node, id)?.children.flatMap((stop) => declared(stop, 'stop-color') ?? []) ?? [];
  return stops.length > 0 ? stops : [paint];
}

function partOf(
  { node, box, colours }: Omit<Shape, 'part' | 'corners'>,
  outline: Outline,
  isFilled: boolean,
  frame: Box,
): Shape['part'] {
  const { tag } = node;
  const isPlain = colours.every((css) => {
    const colour = parseColour(css);
    return colour && isGrey(colour);
  });
  const [thin, long] = [Math.min(box.w, box.h), Math.max(box.w, box.h)];
  const isWide = box.w >= frame.w / 3;

  if (/NaN/.test(Object.values(node.attrs).join()) && (thin === 0 || tag === 'circle')) return 'backdrop';
  if (tag === 'image' || tag === 'use') return long <= WIDEST_POINT_PX ? 'point' : 'other';
  if (tag === 'circle' || tag === 'ellipse') {
    const isRingPart = declared(node, 'stroke-dasharray') && long >= 2 * LEAST_SLICE_RADIUS_PX;
    return isRingPart ? 'slice' : 'point';
  }
  if (outline.radius * poseOf(node).scale >= LEAST_SLICE_RADIUS_PX) return 'slice';
  if (tag === 'line') {
    if (!isRuled(outline)) return 'other';
    if (thin >= THINNEST_STROKED_BAR_PX) return long - thin < 1 ? 'point' : 'bar';
    return isPlain || long >= frame.h / 2 ? 'rule' : 'other';
  }
  if (isPlain && tag !== 'rect' && isRuled(outline) && outline.corners.length > 1) {
    const isGrid = outline.strokes > 1 && outline.corners.length <= 2 * outline.strokes + 1;
    const isStraight = thin <= WIDEST_RULE_PX && outline.corners.length <= MOST_RULE_CORNERS;
    if (isGrid || (isStraight && (!isFilled || thin <= WIDEST_HAIRLINE_PX))) return 'rule';
  }
  if (long > 0 && long <= WIDEST_POINT_PX && long - thin < 1 && tag !== 'rect') return 'point';
  if (tag === 'rect' || (isFilled && (outline.isWhole || !isWide) && isBoxy(outline))) {
    const share = areaOf(box) / areaOf(frame);
    if (!isFilled || share >= (isPlain ? LEAST_BACKDROP_SHARE : LEAST_TINTED_BACKDROP_SHARE))
      return 'backdrop';
    return isPlain && isWide && box.h <= WIDEST_HAIRLINE_PX ? 'rule' : 'bar';
  }
  if (!isWide) return 'other';
  return isFilled ? 'area' : isOneWay(outline) ? 'line' : 'other';
}

/** The shapes that `holder` paints, judged against the drawing's `frame`. */
export function shapesIn(holder: PageNode, frame: Box): Shape[] {
  return descendantsOf(holder).flatMap((node) => {
    const { tag, box } = node;
    if (!box || !SHAPE_TAGS.has(tag) || !isDrawn(node)) return [];
    const outline = outlineOf(node);
    const corners = outline.corners.length;
    const fills = corners === 2 && outline.radius === 0 ? [] : paintOf(node, 'fill');
    const colours = [...new Set([...fills, ...paintOf(node, 'stroke')])];
    const hasNoExtent = /^(path|poly)/.test(tag)
      ? outline.radius === 0 &&
        outline.corners.every(({ x, y }, _, [first]) => x === first?.x && y === first.y)
      : box.w + box.h === 0;
    const isBlank = colours.length === 0 || hasNoExtent;
    return isBlank
      ? []
      : {
          node,
          box,
          colours,
          corners,
          part: partOf({ node, box, colours }, outline, fills.length > 0, frame),
        };
  });
}
