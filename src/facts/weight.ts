// How strongly a control draws the eye.
import { memoise } from '../core/collections.js';
import { blend, type Colour, coloursIn, contrastOf, differenceOf, toneOf } from '../core/colour.js';
import { areaOf, shareInside } from '../core/geometry.js';
import { backdropOf, bordersOf, fillOf, hasBackgroundPicture, textColourOf } from './colours.js';
import { handedDown } from './dom.js';
import { areNested, closest, descendantsOf, type PageNode } from './page.js';
import { isOpaque, paintsOver } from './paint.js';
import { readableRunsIn } from './passages.js';
import { nodesIn } from './spatial.js';
import { fontSizeOf, hasOwnBox } from './style.js';
import { isDrawn } from './visibility.js';

/** The ladder that design systems share, from the loudest down. */
export type Emphasis = 'solid' | 'tinted' | 'outlined' | 'plain';

export interface Look {
  emphasis: Emphasis;
  /** The part that paints the fill: the control itself, or a layer inside it. */
  face: PageNode;
  /** Opaque, as seen on the backdrop. So is `ink`. */
  fill: Colour;
  border: Colour | undefined;
  ink: Colour;
  fontSizePx: number;
  /** About 0.1 for bare text, 0.5 for a grey button and 1 for a button in a strong colour. */
  weight: number;
}

// Differences and chroma are distances in OKLab.
const NOTICEABLE_DIFFERENCE = 0.02;
const SOLID_DIFFERENCE = 0.2;
/** Beyond this, a darker fill is no louder. */
const FULL_DIFFERENCE = 0.75;
/** Slate and blue-grey stay below this. */
const COLOURFUL_CHROMA = 0.06;
/** A layer that covers this share of a control is part of its face. */
const FACE_SHARE = 0.75;
const USUAL_AREA_PX = 100 * 40;
const BOLD_WEIGHT = 600;
/** Nobody sets a label this faint, so something that styles do not tell of must lie behind it. */
const IMPLAUSIBLE_CONTRAST = 1.2;

export const isColourful = (colour: Colour): boolean => toneOf(colour).chroma >= COLOURFUL_CHROMA;

export const areAlike = (one: Colour, other: Colour): boolean =>
  differenceOf(one, other) < NOTICEABLE_DIFFERENCE;

const showsPicture = handedDown<boolean>(
  (node) => node.parent,
  (node, beneath = false) => hasBackgroundPicture(node) || (beneath && fillOf(node).a < 1),
);

/** Components often paint their fill and outline on an inner element or a pseudo-element. */
function layersOf(control: PageNode): PageNode[] {
  const { box } = control;
  const covers = (part: PageNode) => box && part.box && shareInside(box, part.box) >= FACE_SHARE;
  return [
    control,
    ...descendantsOf(control).filter((part) => hasOwnBox(part) && covers(part) && isDrawn(part)),
  ];
}

function outlineOf(layer: PageNode): Colour | undefined {
  const { top, right, bottom, left } = bordersOf(layer);
  if (top && bottom && (left || right)) return top;
  const rings = layer.style['box-shadow'].match(/\w+\([^()]*\)(?= 0px 0px 0px [1-9])/g);
  return rings ? coloursIn(rings.join(' ')).find(({ a }) => a > 0) : undefined;
}

function emphasisOf(standOut: number, isOutlined: boolean): Emphasis {
  if (standOut >= SOLID_DIFFERENCE) return 'solid';
  if (standOut >= NOTICEABLE_DIFFERENCE) return 'tinted';
  return isOutlined ? 'outlined' : 'plain';
}

export const lookOf = memoise((control: PageNode): Look => {
  const layers = layersOf(control);
  const backdrop = backdropOf(control);
  const fill = layers.reduce((beneath, layer) => blend(fillOf(layer), beneath), backdrop);
  const border = layers.map(outlineOf).find((colour) => colour && !areAlike(blend(colour, fill), backdrop));
  const label = readableRunsIn(control)[0]?.node ?? control;
  const ink = blend(textColourOf(label), fill);

  const standOut = differenceOf(fill, backdrop);
  const colour = Math.max(0, toneOf(fill).chroma - toneOf(backdrop).chroma);
  const paint = Math.min(standOut, FULL_DIFFERENCE) + 2.5 * colour;
  const line = border ? 0.25 * differenceOf(blend(border, fill), fill) : 0;
  const type = 0.1 * differenceOf(ink, fill) + (Number(label.style['font-weight']) >= BOLD_WEIGHT ? 0.03 : 0);
  const size = (areaOf(control.box) / USUAL_AREA_PX) ** 0.25;
  return {
    emphasis: emphasisOf(standOut, border !== undefined),
    face: layers.find((layer) => fillOf(layer).a > 0) ?? control,
    fill,
    border,
    ink,
    fontSizePx: fontSizeOf(label),
    weight: (paint + line + type) * size,
  };
});

export const weightOf = (control: PageNode): number => lookOf(control).weight;

/** A picture or a colour that is laid behind the control, as heroes do, and is no ancestor's background. */
function standsOnLayer(control: PageNode): boolean {
  const { box, page } = control;
  const ground = closest(control.parent, isOpaque);
  const paints = (node: PageNode) =>
    fillOf(node).a > 0 || hasBackgroundPicture(node) || /^(img|video|canvas|svg)$/.test(node.tag);
  const isBehind = (node: PageNode) =>
    !areNested(node, control) && paintsOver(control, node) && (!ground || paintsOver(node, ground));
  return (
    box !== undefined &&
    nodesIn(page, box).some(
      (node) => node.box && shareInside(box, node.box) >= FACE_SHARE && paints(node) && isBehind(node),
    )
  );
}

/** Whether styles tell how the control looks: not so over a picture, or over a layer that is no ancestor. */
export function isLookKnown(control: PageNode): boolean {
  const { face, ink, fill, emphasis } = lookOf(control);
  const isHidingBackdrop = emphasis === 'solid' && !hasBackgroundPicture(face);
  const isOnPicture =
    (control.parent !== undefined && showsPicture(control.parent)) || standsOnLayer(control);
  return (isHidingBackdrop || !isOnPicture) && contrastOf(ink, fill) >= IMPLAUSIBLE_CONTRAST;
}
