import type { Point } from '../../../core/geometry.js';

export interface Tree {
  /** The document and every open shadow root. */
  roots: (Document | ShadowRoot)[];
  elements: Element[];
}

export function walkTree(): Tree {
  const tree: Tree = { roots: [document], elements: [] };
  for (const root of tree.roots) {
    for (const element of root.querySelectorAll('*')) {
      tree.elements.push(element);
      if (element.shadowRoot instanceof ShadowRoot) tree.roots.push(element.shadowRoot);
    }
  }
  return tree;
}

export function focusedElement(): Element | undefined {
  let element = document.activeElement;
  while (element?.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
  return element && element !== document.body ? element : undefined;
}

/** The element and all that hold it, through slots and shadow roots. */
export function lineageOf(element: Element): Element[] {
  const lineage = [];
  for (let at: Element | null = element; at; ) {
    lineage.push(at);
    const parent: Node | null = at.assignedSlot ?? at.parentNode;
    at = parent instanceof ShadowRoot ? parent.host : parent instanceof Element ? parent : null;
  }
  return lineage;
}

/** What lies on top at a point of the window, looking from `root` into open shadow roots. */
export function elementAt(root: Node, point: Point): Element | null {
  const hit = (root instanceof ShadowRoot ? root : document).elementFromPoint(point.x, point.y);
  const inner = hit?.shadowRoot instanceof ShadowRoot && hit.shadowRoot.elementFromPoint(point.x, point.y);
  return inner && inner !== hit && hit?.shadowRoot?.contains(inner) ? elementAt(hit.shadowRoot, point) : hit;
}

/** Long enough for any frame; it only ends the wait in a document that is not being drawn. */
const FRAME_DEADLINE_MS = 1000;

export function nextFrame(): Promise<void> {
  return new Promise((resolve) => {
    // Observers are told after the frame's callbacks, so wait for the task that follows them.
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, FRAME_DEADLINE_MS);
  });
}
