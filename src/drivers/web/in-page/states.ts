// What the browser's layout snapshot leaves out.
import type { NodeFlag, SnapshotNode } from '../../../core/snapshot.js';
import { frozenElements } from './loan.js';
import { loopingElements } from './motion.js';
import { focusedElement, walkTree } from './roots.js';

export interface ElementState {
  flags?: NodeFlag[];
  image?: SnapshotNode['image'];
  /** The chosen option of a `<select>`. */
  value?: string;
  /** The `nth-of-type` place of a slotted element among its host's children. */
  slottedNth?: number;
}

function imageState(image: HTMLImageElement): SnapshotNode['image'] {
  const url = image.currentSrc || (image.getAttribute('src') ? image.src : '');
  const size = { width: image.naturalWidth, height: image.naturalHeight };
  if (!url) return { url, state: 'empty', ...size };
  if (!image.complete) return { url, state: 'pending', ...size };
  return { url, state: image.naturalWidth > 0 ? 'loaded' : 'broken', ...size };
}

export function elementStates(): [Element, ElementState][] {
  const { roots, elements } = walkTree();
  const states = new Map<Element, ElementState>();
  const note = (element: Element, state: ElementState) =>
    states.set(element, { ...states.get(element), ...state });
  const flag = (flagged: Iterable<Element | undefined>, name: NodeFlag) => {
    for (const element of flagged) {
      if (element) note(element, { flags: [...(states.get(element)?.flags ?? []), name] });
    }
  };
  const matching = (selector: string) => roots.flatMap((root) => [...root.querySelectorAll(selector)]);

  flag([focusedElement()], 'focused');
  flag(new Set([...loopingElements(), ...frozenElements()]), 'looping');
  flag(matching(':modal'), 'modal');
  flag(matching(':popover-open'), 'popover');
  for (const element of elements) {
    if (element instanceof HTMLImageElement) note(element, { image: imageState(element) });
    if (element instanceof HTMLSelectElement)
      note(element, { value: element.selectedOptions[0]?.label ?? '' });
    // On a form, a field's name hides the property of that name.
    if (!(element.shadowRoot instanceof ShadowRoot)) continue;
    flag([element], 'shadow-host');
    const seen = new Map<string, number>();
    for (const child of element.children) {
      const slottedNth = (seen.get(child.localName) ?? 0) + 1;
      seen.set(child.localName, slottedNth);
      note(child, { slottedNth });
    }
  }
  return [...states];
}

export interface Valuables {
  passwords: string[];
  /** Names and values, of which some are tokens. */
  named: [string, string][];
}

/** Values that must be kept out of the run. */
export function readValuables(): Valuables {
  const valuables: Valuables = { passwords: [], named: [] };
  for (const element of walkTree().elements) {
    if (element instanceof HTMLMetaElement) valuables.named.push([element.name, element.content]);
    if (!(element instanceof HTMLInputElement)) continue;
    // A "show password" switch changes the type, but not the autocomplete hint.
    if (element.type === 'password' || /password/.test(element.autocomplete)) {
      valuables.passwords.push(element.value, element.defaultValue);
    } else if (element.type === 'hidden') valuables.named.push([element.name, element.value]);
  }
  try {
    valuables.named.push(...Object.entries(localStorage), ...Object.entries(sessionStorage));
  } catch {
    // A sandboxed frame has no storage.
  }
  return valuables;
}
