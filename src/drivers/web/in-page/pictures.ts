// The size of a picture's file, which styles and `srcset` densities hide.
import type { Size } from '../../../core/geometry.js';

/** The page has loaded the file already, so it normally comes from memory. */
const PATIENCE_MS = 2000;

/** The address of an image, or the computed background of anything else. A snapshot cuts long ones short. */
export const pictureSource = (element: Element, pseudo: string | null): string =>
  element instanceof HTMLImageElement
    ? element.currentSrc
    : getComputedStyle(element, pseudo).backgroundImage;

export function pictureSize(url: string): Promise<Size | null> {
  return new Promise((resolve) => {
    const image = new Image();
    const report = () => resolve({ width: image.naturalWidth, height: image.naturalHeight });
    // A drawing may load well and have no size of its own.
    image.onload = () => (image.naturalWidth > 0 ? report() : resolve(null));
    image.onerror = report;
    image.src = url;
    setTimeout(() => resolve(null), PATIENCE_MS);
  });
}
