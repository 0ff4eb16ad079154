// The size of a picture's file, which styles and `srcset` densities hide.
import type { Size } from '../../../core/geometry.js';
import { urlsIn } from '../../../core/pictures.js';

/** The page has loaded the file already, so it normally comes from memory. */
const PATIENCE_MS = 2000;

export function pictureFile(
  element: Element,
  pseudo: string | null,
): Promise<(Size & { url: string }) | null> {
  const [url] =
    element instanceof HTMLImageElement
      ? [element.currentSrc]
      : urlsIn(getComputedStyle(element, pseudo).backgroundImage);
  if (!url) return Promise.resolve(null);
  return new Promise((resolve) => {
    const image = new Image();
    const report = () => resolve({ url, width: image.naturalWidth, height: image.naturalHeight });
    // A drawing may load well and have no size of its own.
    image.onload = () => (image.naturalWidth > 0 ? report() : resolve(null));
    image.onerror = report;
    image.src = url;
    setTimeout(() => resolve(null), PATIENCE_MS);
  });
}
