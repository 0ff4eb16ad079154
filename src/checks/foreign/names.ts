import { groupBy } from '../../core/collections.js';
import type { AriaNode, AriaTree } from '../../facts/aria.js';
import {
  ariaAncestorsOf,
  ariaLocatorOf,
  ariaNameOf,
  ariaPlaceOf,
  ariaTextOf,
  describeAria,
  isAriaControl,
} from '../../facts/aria-names.js';
import { type Failure, fail, INAPPLICABLE, undecided } from '../check.js';
import type { ForeignCheck } from './recording.js';

const MAX_ICON_PX = 48;

function failuresOf(unnamed: readonly AriaNode[], tree: AriaTree, lack: string): Failure[] {
  return Array.from(groupBy(unnamed, ariaLocatorOf), ([locator, [first, ...others]]) => {
    const more = others.length > 0 ? ` The same goes for ${others.length} more like it.` : '';
    return fail(
      { locator },
      {
        summary: `The ${describeAria(first)} ${ariaPlaceOf(first, tree)} ${lack}.${more}`,
        measured: { count: others.length + 1 },
        magnitude: others.length,
      },
    );
  });
}

/** A combobox names the list that it opens, and a control inside a named one is read as a part of it. */
function isPartOfControl(node: AriaNode): boolean {
  if (node.role === 'listbox' && node.parent?.children.some(({ role }) => role === 'combobox')) return true;
  return ariaAncestorsOf(node).some((outer) => isAriaControl(outer) && outer.role !== 'treeitem');
}

export const unnamedControl: ForeignCheck = {
  id: 'trace-unnamed-control',
  title: 'A control has no accessible name',
  category: 'accessibility',
  severity: 'high',
  wcag: ['4.1.2'],
  why: 'A screen reader says only "button" or "edit", and voice control has nothing to call it by.',
  fix: 'Give it visible text or a label, or else an aria-label.',

  *judge({ tree }) {
    if (!tree) return yield INAPPLICABLE;
    const unnamed = tree.nodes.filter(
      (node) => isAriaControl(node) && !ariaNameOf(node) && !isPartOfControl(node),
    );
    yield* failuresOf(unnamed, tree, 'has no accessible name');
  },
};

/** A snapshot calls every inline SVG an image, and most of those are icons beside their words. */
function mayBeIcon(image: AriaNode): boolean {
  const [, , width, height] = image.states.box?.split(',').map(Number) ?? [];
  if (width !== undefined && height !== undefined) return Math.max(width, height) <= MAX_ICON_PX;
  const siblings = image.parent?.children ?? [];
  const place = siblings.indexOf(image);
  return [siblings[place - 1], siblings[place + 1]].some(
    (beside) => beside && /^(text|generic)$/.test(beside.role) && ariaTextOf(beside),
  );
}

export const unnamedImage: ForeignCheck = {
  id: 'trace-unnamed-image',
  title: 'An image has no text alternative',
  category: 'accessibility',
  severity: 'low',
  why: 'People who cannot see it do not learn what it shows.',
  fix: 'Describe it with alt or aria-label. If it is decoration, give it alt="" or aria-hidden.',

  *judge({ tree }) {
    if (!tree) return yield INAPPLICABLE;
    const isInNamedPart = (node: AriaNode) =>
      ariaAncestorsOf(node).some(
        (outer) => isAriaControl(outer) || /^(img|heading|option)$/.test(outer.role),
      );
    const unnamed = tree.nodes.filter(
      (node) => /^(img|image)$/.test(node.role) && !ariaTextOf(node) && !isInNamedPart(node),
    );
    const pictures = unnamed.filter((node) => !mayBeIcon(node));
    if (pictures.length < unnamed.length)
      yield undecided('page', 'An image without a name may be an icon beside its words.');
    yield* failuresOf(pictures, tree, 'has no name and is not marked as decoration');
  },
};
