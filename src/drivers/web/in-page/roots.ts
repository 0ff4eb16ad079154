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

/** Long enough for any frame; it only ends the wait in a document that is not being drawn. */
const FRAME_DEADLINE_MS = 1000;

export function nextFrame(): Promise<void> {
  return new Promise((resolve) => {
    // Observers are told after the frame's callbacks, so wait for the task that follows them.
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, FRAME_DEADLINE_MS);
  });
}
