// The picture of an issue: the element, outlined, with enough around it to know the place.
import { realpath } from 'node:fs/promises';
import { type Box, inflate, intersect, toPixels, translate } from '../../core/geometry.js';
import type { Raster } from '../../core/requests.js';
import { encodePng, readImage } from '../../io/image.js';
import { isWithin } from '../../io/paths.js';
import { crop } from '../../store/pixels.js';
import type { Problem } from '../../tracker/sync/survey.js';

const MARGIN_PX = 96;
/** Of a whole page or a long column, the top is enough. */
const MAX_SIDE_PX = 1400;
const OUTLINE = { gapPx: 2, widthPx: 3, rgba: [225, 29, 72, 255] };

function outline({ width, height, data }: Raster, box: Box): void {
  const { x, y, w, h } = inflate(box, OUTLINE.gapPx + OUTLINE.widthPx);
  const thick = OUTLINE.widthPx;
  const sides = [
    { x, y, w, h: thick },
    { x, y: y + h - thick, w, h: thick },
    { x, y, w: thick, h },
    { x: x + w - thick, y, w: thick, h },
  ];
  for (const side of sides.flatMap((one) => intersect(one, { x: 0, y: 0, w: width, h: height }) ?? []))
    for (let row = side.y; row < side.y + side.h; row++)
      for (let column = side.x; column < side.x + side.w; column++)
        data.set(OUTLINE.rgba, (row * width + column) * 4);
}

export async function cropOf({ picture }: Problem): Promise<Uint8Array | undefined> {
  if (!picture) return undefined;
  // A run's folder may come from anyone, and must not have a picture from elsewhere uploaded.
  const [root, path] = await Promise.all(
    [picture.root, picture.path].map((one) => realpath(one).catch(() => undefined)),
  );
  if (root && path && !isWithin(root, path)) return undefined;

  const raster = await readImage(picture.path);
  const box = picture.box && toPixels(picture.box);
  const whole = { x: 0, y: 0, w: raster.width, h: raster.height };
  const { x, y, w, h } = (box && intersect(inflate(box, MARGIN_PX), whole)) ?? whole;
  const cut = crop(raster, { x, y, w: Math.min(w, MAX_SIDE_PX), h: Math.min(h, MAX_SIDE_PX) });
  if (!cut) return undefined;
  if (box) outline(cut, translate(box, -x, -y));
  return encodePng(cut);
}
