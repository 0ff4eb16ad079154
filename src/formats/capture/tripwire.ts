// A loose pixel comparison with the design. Either outcome is evidence, and neither is a verdict.
import pixelmatch from 'pixelmatch';
import { type Box, bottomOf, intersect, rightOf, type Size } from '../../core/geometry.js';
import type { Raster } from '../../core/requests.js';
import { encodePng } from '../../io/image.js';
import { toJsonText } from '../../io/json.js';
import type { CaptureFiles } from './folder.js';
import { TRIPWIRE_FILES } from './layout.js';

export const DEFAULT_MAX_DIFF_RATIO = 0.05;
const RGBA = 4;
const DIFFERENT = Buffer.from([255, 0, 0, 255]);

export interface TripwireReport {
  passed: boolean;
  diff_pixel_ratio: number;
  max_diff_pixel_ratio: number;
  expected_size: Size;
  actual_size: Size;
}

export interface Tripwire {
  report: TripwireReport;
  /** As large as the screenshot. */
  diff: Raster;
}

const sizeOf = ({ width, height }: Size): Size => ({ width, height });
const pixelsIn = ({ width, height }: Size): number => width * height;

/** `image` from its top left corner, cut or padded to `size`. Padding counts as different. */
function fitted(image: Raster, { width, height }: Size): Uint8Array {
  if (image.width === width && image.height === height) return image.data;
  const data = Buffer.alloc(width * height * RGBA, DIFFERENT);
  const rowBytes = Math.min(width, image.width) * RGBA;
  for (let y = 0; y < Math.min(height, image.height); y++) {
    const start = y * image.width * RGBA;
    data.set(image.data.subarray(start, start + rowBytes), y * width * RGBA);
  }
  return data;
}

function maskOf(boxes: readonly Box[], { width, height }: Size): Uint8Array {
  const mask = new Uint8Array(width * height);
  for (const box of boxes.flatMap((each) => intersect(each, { x: 0, y: 0, w: width, h: height }) ?? [])) {
    for (let y = box.y; y < bottomOf(box); y++) mask.fill(1, y * width + box.x, y * width + rightOf(box));
  }
  return mask;
}

/** `masks` are whole pixels of `actual`. A pixel that only one of the images has is a difference. */
export function compareWithDesign(
  expected: Raster,
  actual: Raster,
  { masks = [], maxDiffRatio = DEFAULT_MAX_DIFF_RATIO }: { masks?: readonly Box[]; maxDiffRatio?: number },
): Tripwire {
  const width = Math.min(expected.width, actual.width);
  const height = Math.min(expected.height, actual.height);
  const shared = { width, height, data: new Uint8Array(width * height * RGBA) };
  const changed = pixelmatch(fitted(expected, shared), fitted(actual, shared), shared.data, width, height, {
    ignoreMask: maskOf(masks, shared),
    // A frame with no fill is exported transparent, and a page with no background is white.
    checkerboard: false,
  });
  const unshared = pixelsIn(expected) + pixelsIn(actual) - 2 * pixelsIn(shared);
  const ratio = (changed + unshared) / (pixelsIn(shared) + unshared);
  return {
    report: {
      passed: unshared === 0 && ratio <= maxDiffRatio,
      diff_pixel_ratio: ratio,
      max_diff_pixel_ratio: maxDiffRatio,
      expected_size: sizeOf(expected),
      actual_size: sizeOf(actual),
    },
    diff: { ...sizeOf(actual), data: fitted(shared, actual) },
  };
}

export const exitCodeOf = ({ report }: Tripwire): 0 | 1 => (report.passed ? 0 : 1);

export async function tripwireFiles(tripwire: Tripwire): Promise<CaptureFiles> {
  return {
    [TRIPWIRE_FILES.report]: toJsonText(tripwire.report),
    [TRIPWIRE_FILES.exitCode]: `${exitCodeOf(tripwire)}\n`,
    [TRIPWIRE_FILES.diff]: await encodePng(tripwire.diff),
  };
}
