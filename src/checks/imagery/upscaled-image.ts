import { formatSize } from '../../core/geometry.js';
import { defineCheck, fail, undecided } from '../check.js';
import { type Scaling, suspectScalings, textureShown } from './scaling.js';

/** CSS pixels for each pixel of the file. Backgrounds are mostly decoration, and bear more. */
const LEAST_SCALE = { image: 2.2, canvas: 2.5, background: 3 };
/** Below this, the picture is a fill, a gradient or a blur, which has no detail to lose. */
const LEAST_DETAIL = 0.02;
/** Pixel art and barcodes have fewer colours. A photograph in hard squares is no art. */
const PHOTO_COLOURS = 128;
const LEAST_SIDE_PX = 40;

const scaleOf = ({ x, y }: Scaling): number => Math.min(x, y);

const isSuspect = (scaling: Scaling): boolean =>
  scaleOf(scaling) >= LEAST_SCALE[scaling.kind] && Math.min(scaling.box.w, scaling.box.h) >= LEAST_SIDE_PX;

export const upscaledImage = defineCheck({
  id: 'upscaled-image',
  title: 'A picture is blown up far beyond its resolution',
  category: 'imagery',
  severity: 'low',
  why: 'The picture is blurry or blocky. Often a preview or a thumbnail stands where the full file should.',
  fix: 'Serve a file at least as large as it is shown, with `srcset` for other sizes, or show it smaller.',
  needs: ['page'],

  *run({ page, ask }) {
    for (const scaling of suspectScalings(page, ask, isSuspect)) {
      const { node, kind, file } = scaling;
      const texture = textureShown(scaling, ask);
      if (texture === null) yield undecided(node, 'A picture that may be blurry is scrolled out of view.');
      if (!texture || texture.detail < LEAST_DETAIL) continue;
      const hasHardPixels = /pixelated|crisp|contrast/.test(node.style['image-rendering']);
      if (hasHardPixels && (kind === 'canvas' || texture.colours < PHOTO_COLOURS)) continue;
      const scale = Number(scaleOf(scaling).toFixed(1));
      yield fail(node, {
        summary: `A picture of ${formatSize(file)} px is drawn ${scale} times as large.`,
        measured: { scale, fileWidthPx: file.width },
        magnitude: scale,
        suspects: [{ node, properties: kind === 'background' ? ['background-size'] : ['width', 'height'] }],
      });
    }
  },
});
