// What the probes of the keyboard and of the zoom both need of the document.
import type { Box } from '../../../../core/geometry.js';

/** In the rendered tree. */
export function parentOf(node: Element | Text): Element | undefined {
  const parent = node.assignedSlot ?? node.parentNode;
  return parent instanceof ShadowRoot ? parent.host : parent instanceof Element ? parent : undefined;
}

export const boxOf = ({ x, y, width, height }: DOMRect): Box => ({ x, y, w: width, h: height });

export const rectOf = (element: Element): Box => boxOf(element.getBoundingClientRect());

/** Of boxes that do not meet, a side is zero or less. */
export function overlap(a: Box, b: Box): Box {
  const [x, y] = [Math.max(a.x, b.x), Math.max(a.y, b.y)];
  return { x, y, w: Math.min(a.x + a.w, b.x + b.w) - x, h: Math.min(a.y + a.h, b.y + b.h) - y };
}

/** Applies the rules until the result is called. A made sheet passes any content security policy. */
export function adopt(roots: readonly (Document | ShadowRoot)[], css: string): () => void {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  for (const root of roots) root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
  return () => {
    for (const root of roots)
      root.adoptedStyleSheets = root.adoptedStyleSheets.filter((own) => own !== sheet);
  };
}
