import { formatSize } from '../../core/geometry.js';
import { defineCheck, fail, undecided } from '../check.js';
import { type Scaling, suspectScalings, textureShown } from './scaling.js';

/** How much more one axis is scaled than the other. Backgrounds are mostly decoration, and bear more. */
const LEAST_STRETCH = { image: 1.15, canvas: 1.2, background: 1.3 };
/** Below this, the picture is a fill, a gradient or stripes, which look the same in any shape. */
const LEAST_DETAIL = 0.005;
/** A background with fewer colours is a wave or a panel, drawn to be stretched. */
const PHOTO_COLOURS = 400;

const stretchOf = ({ x, y }: Scaling): number => Math.max(x / y, y / x);

export const distortedImage = defineCheck({
  id: 'distorted-image',
  title: 'A picture is stretched or squashed',
  category: 'imagery',
  severity: 'medium',
  why: 'The picture is drawn in other proportions than it has, so faces, products and logos look wrong.',
  fix: 'Set one side to `auto`, or crop with `object-fit: cover` or `background-size: cover`. Give a canvas the `width` and `height` at which it is shown.',
  needs: ['page'],

  *run({ page, ask }) {
    for (const scaling of suspectScalings(page, ask, (one) => stretchOf(one) >= LEAST_STRETCH[one.kind])) {
      const { node, kind, file, x, y } = scaling;
      const texture = textureShown(scaling, ask);
      if (texture === null) yield undecided(node, 'A picture that may be stretched is scrolled out of view.');
      if (!texture || texture.detail < LEAST_DETAIL) continue;
      if (kind === 'background' && texture.colours < PHOTO_COLOURS) continue;
      const stretchPercent = Math.round((stretchOf(scaling) - 1) * 100);
      const drawn = formatSize({ width: Math.round(file.width * x), height: Math.round(file.height * y) });
      yield fail(node, {
        summary: `A picture of ${formatSize(file)} px is drawn at ${drawn}, ${stretchPercent}% too ${x > y ? 'wide' : 'tall'}.`,
        measured: { stretchPercent },
        magnitude: stretchPercent,
        suspects: [
          {
            node,
            properties:
              kind === 'background' ? ['background-size'] : ['height', 'max-height', 'width', 'max-width'],
          },
        ],
      });
    }
  },
});
