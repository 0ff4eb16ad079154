// How each bitmap of a page is scaled on its way to the screen.
import { areaOf, type Box, inflate, intersect, type Size, toPixels } from '../../core/geometry.js';
import { visibleRunsOf } from '../../facts/lettering.js';
import { descendantsOf, isInside, isPageRoot, type Page, type PageNode } from '../../facts/page.js';
import {
  backgroundsOf,
  contentBoxOf,
  isBlurred,
  isTurned,
  type Texture,
  textureOf,
} from '../../facts/pictures.js';
import { isControl } from '../../facts/roles.js';
import { px } from '../../facts/style.js';
import { paintedPart, visibleElementsOf } from '../../facts/visibility.js';
import type { Ask } from '../check.js';

/** Anything thinner is a rule, a spacer or a small icon. */
const LEAST_SIDE_PX = 20;
/** A file thinner than this is a spacer or a strip that is meant to be stretched. */
const LEAST_FILE_PX = 6;
/** The share of the shorter side that is left out all round, where corners are rounded and frames are drawn. */
const RIM_SHARE = 0.15;
const DEFAULT_CANVAS = { width: 300, height: 150 };

export interface Scaling {
  node: PageNode;
  kind: 'image' | 'canvas' | 'background';
  file: Size;
  box: Box;
  /** CSS pixels for each pixel of the file. */
  x: number;
  y: number;
}

/** `fit` is a value of `object-fit` or of `background-size`. */
function scaleOf(fit: string, file: Size, box: Box): { x: number; y: number } {
  const [across, down] = [box.w / file.width, box.h / file.height];
  const even = (scale: number) => ({ x: scale, y: scale });
  if (fit === 'fill') return { x: across, y: down };
  if (fit === 'cover') return even(Math.max(across, down));
  if (fit === 'contain') return even(Math.min(across, down));
  const lengths = fit.includes('(') ? [] : fit.split(' ');
  const [x, y] = lengths.map((length, axis) =>
    length.endsWith('%')
      ? (px(length) / 100) * (axis ? down : across)
      : px(length) / (axis ? file.height : file.width),
  );
  return { x: x || y || 1, y: y || x || 1 };
}

function scaled(node: PageNode, kind: Scaling['kind'], file: Size, box: Box): Scaling[] {
  const fit = kind === 'background' ? backgroundSizeOf(node) : node.style['object-fit'];
  const isSpacer = Math.min(file.width, file.height) < LEAST_FILE_PX;
  return isSpacer ? [] : [{ node, kind, file, box, ...scaleOf(fit, file, box) }];
}

/** The size of the first layer that is a file. Gradients may lie over it, and sizes repeat to fill the layers. */
function backgroundSizeOf({ style }: PageNode): string {
  const layer = style['background-image'].split('url(', 1)[0]?.match(/gradient\(/g)?.length ?? 0;
  const sizes = style['background-size'].split(', ');
  return sizes[layer % sizes.length] ?? 'auto';
}

const isMeasurable = (node: PageNode, box: Box | undefined): box is Box =>
  box !== undefined && Math.min(box.w, box.h) >= LEAST_SIDE_PX && !isTurned(node) && !isBlurred(node);

/**
 * The bitmaps that `isSuspect` picks. An image's file is asked for only when its natural size makes it a
 * suspect, since a `srcset` density and a vector format can only clear it.
 */
export function suspectScalings(page: Page, ask: Ask, isSuspect: (scaling: Scaling) => boolean): Scaling[] {
  const fromFile = (node: PageNode, kind: Scaling['kind'], box: Box) => {
    const file = ask('picture', { node: node.index });
    return file && !file.isVector ? scaled(node, kind, file, box) : [];
  };
  const replaced = visibleElementsOf(page).flatMap((node) => {
    const { image, tag, attrs } = node;
    const box = (image?.state === 'loaded' || tag === 'canvas') && contentBoxOf(node);
    if (!box || !isMeasurable(node, box)) return [];
    if (image) return scaled(node, 'image', image, box).some(isSuspect) ? fromFile(node, 'image', box) : [];
    const file = {
      width: px(attrs.width) || DEFAULT_CANVAS.width,
      height: px(attrs.height) || DEFAULT_CANVAS.height,
    };
    return scaled(node, 'canvas', file, box);
  });
  const backgrounds = backgroundsOf(page).flatMap((node) => {
    // The background of the page itself is laid out on the window, and that of a control is an icon.
    const isPicture =
      backgroundSizeOf(node) !== 'auto' && !isPageRoot(node) && !node.image && !isControl(node);
    return isPicture && isMeasurable(node, node.box) ? fromFile(node, 'background', node.box) : [];
  });
  return [...replaced, ...backgrounds].filter(isSuspect);
}

/** What the screenshot shows of a picture, apart from what stands on it. `null` when it is out of view. */
export function textureShown({ node, box, x, y }: Scaling, ask: Ask): Texture | null | undefined {
  const shown = paintedPart(node, inflate(box, -RIM_SHARE * Math.min(box.w, box.h)));
  if (!shown || areaOf(shown) < LEAST_SIDE_PX ** 2 / 4) return null;
  const area = toPixels(shown);
  const raster = ask('pixels', { box: area });
  if (!raster) return raster;
  const scale = raster.width / area.w;
  const texts = visibleRunsOf(node.page).filter((run) => !isInside(run.node, node));
  const content = descendantsOf(node).filter((part) => part.children.length === 0 || isControl(part));
  const ignored = [...texts.map((run) => run.node), ...content].flatMap((over) => {
    const part = over.box && intersect(over.box, area);
    return part ? toPixels({ ...part, x: part.x - area.x, y: part.y - area.y }, scale) : [];
  });
  return textureOf(raster, { x: x * scale, y: y * scale }, ignored);
}
