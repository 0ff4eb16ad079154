// The parts of a page that lie over the rest on purpose.
import { memoise } from '../core/collections.js';
import { areaOf, type Box, bottomOf, centreOf, intersect, rightOf, shareInside } from '../core/geometry.js';
import { isFixed } from './clipping.js';
import { fillOf } from './colours.js';
import { elementById, handedDown } from './dom.js';
import { textOf } from './names.js';
import { childElementsOf, descendantsOf, isPageRoot, isPseudo, type Page, type PageNode } from './page.js';
import { isOpaque } from './paint.js';
import { isControl, roleOf } from './roles.js';
import { hasOwnBox } from './style.js';
import { isDrawn, isVisible } from './visibility.js';
import { CONSENT, HINTS } from './words/overlays.js';

/**
 * A `bar` is sticky, or fixed along the top or bottom. A `drawer` runs along a side, and may be a
 * permanent sidebar. `floating` is anything else that is fixed, such as a chat button.
 */
export type OverlayKind =
  'dialog' | 'menu' | 'tooltip' | 'toast' | 'drawer' | 'consent' | 'bar' | 'backdrop' | 'floating';

export interface Overlay {
  kind: OverlayKind;
  /** May be a transparent wrapper around what a person sees. */
  node: PageNode;
}

const WHOLE_WINDOW_SHARE = 0.9;
/** Of a side of the window: how much of it a bar or drawer runs along. */
const ALONG_EDGE_SHARE = 0.6;
const AT_EDGE_PX = 2;
/** How far from the middle of the window a dialog may be, as a share of its width and of its height. */
const OFF_CENTRE_SHARE = { x: 0.05, y: 0.25 };
const SMALLEST_DIALOG_PX = 100;
/** A shorter text that names cookies is a link to the policy. */
const SHORTEST_CONSENT_LENGTH = 15;
const MAX_WRAPPERS = 3;
/** How much of a popup may lie on what it belongs to. A menu in a padded cell starts well inside it. */
const ON_ANCHOR_SHARE = { menu: 0.3, other: 0.1 };

const windowAround = (node: PageNode): Box => node.root.scroll?.port ?? node.page.viewport;

export const fillsWindow = (node: PageNode): boolean =>
  node.box !== undefined && shareInside(windowAround(node), node.box) >= WHOLE_WINDOW_SHARE;

export const isOutOfFlow = (node: PageNode): boolean =>
  hasOwnBox(node) && /absolute|fixed/.test(node.style.position);

/** Out of the flow itself, or by a wrapper that holds little else, such as an arrow or a backdrop. */
function isLifted(node: PageNode, wrappers = MAX_WRAPPERS): boolean {
  if (isOutOfFlow(node)) return true;
  const { parent } = node;
  if (!parent || wrappers === 0) return false;
  const isAlone = childElementsOf(parent).every((child) => child === node || textOf(child) === '');
  return isAlone && isLifted(parent, wrappers - 1);
}

const controlsIn = (node: PageNode) => descendantsOf(node).filter((el) => isControl(el) && isDrawn(el));

const isCalled = ({ tag, attrs }: PageNode, kind: keyof typeof HINTS): boolean =>
  HINTS[kind].test(`${tag} ${attrs.id ?? ''} ${attrs.class ?? ''} ${attrs.part ?? ''}`);

/** What expanded controls have opened: the element that they name, or else the one after them. */
const openedOf = memoise((page: Page): Set<PageNode | undefined> => {
  const openers = page.elements.filter(
    (el) => el.attrs['aria-expanded'] === 'true' || (el.tag === 'summary' && isOpenDetails(el.parent)),
  );
  return new Set(
    openers.map((el) => elementById(el, el.attrs['aria-controls'] ?? '') ?? nextElementAfter(el)),
  );
});

/** Whether a control says that it has opened the node. */
export const isOpened = (node: PageNode): boolean => openedOf(node.page).has(node);

const isOpenDetails = (el: PageNode | undefined) => el?.tag === 'details' && 'open' in el.attrs;
const nextElementAfter = (el: PageNode) =>
  el.parent && childElementsOf(el.parent).find(({ index }) => index > el.index);

/** A solid panel with words that hangs outside the element that it belongs to. */
function hangsOff(node: PageNode): boolean {
  const anchor = node.parent?.box;
  if (!node.box || !anchor || areaOf(anchor) === 0 || node.style.position !== 'absolute') return false;
  const isAboveOrBelow = node.box.y >= centreOf(anchor).y || bottomOf(node.box) <= centreOf(anchor).y;
  const isAlongside = node.box.x < rightOf(anchor) && rightOf(node.box) > anchor.x;
  const mostInside = controlsIn(node).length > 1 ? ON_ANCHOR_SHARE.menu : ON_ANCHOR_SHARE.other;
  return isAboveOrBelow && isAlongside && shareInside(node.box, anchor) < mostInside && isOpaque(node);
}

function kindByRole(node: PageNode): OverlayKind | undefined {
  const role = roleOf(node) ?? '';
  if (node.flags.includes('modal')) return 'dialog';
  if (role.endsWith('dialog') && (isLifted(node) || isFixed(node))) return 'dialog';
  if (role === 'tooltip' && isLifted(node)) return 'tooltip';
  if (/^(menu|listbox)$/.test(role) && node.tag !== 'select' && isLifted(node) && !isFixed(node))
    return 'menu';
  if (/^(menu|listbox)$/.test(role) && isOutOfFlow(node)) return 'menu';
  return node.flags.includes('popover') ? 'menu' : undefined;
}

function kindOfPopup(node: PageNode): OverlayKind | undefined {
  if (isPseudo(node)) return /\p{L}{2}/u.test(node.text ?? '') && hangsOff(node) ? 'tooltip' : undefined;
  if (textOf(node) === '') return undefined;
  if (isCalled(node, 'tooltip')) return 'tooltip';
  if (isCalled(node, 'menu') || isOpened(node)) return 'menu';
  if (hangsOff(node)) return controlsIn(node).length > 0 ? 'menu' : 'tooltip';
  return (['dialog', 'toast', 'drawer'] as const).find((kind) => isCalled(node, kind));
}

/** An opaque layer is the app itself, and one with a negative `z-index` is its wallpaper. */
function kindOfLayer(node: PageNode): OverlayKind | undefined {
  if (Number(node.style['z-index']) < 0) return undefined;
  const dims = fillOf(node).a > 0 && !isOpaque(node);
  if (textOf(node) === '') return dims ? 'backdrop' : undefined;
  if (dims || isCalled(node, 'dialog')) return 'dialog';
  return isCalled(node, 'drawer') || isOpened(node) ? 'drawer' : undefined;
}

function kindByPlace(node: PageNode, box: Box): OverlayKind {
  const window = windowAround(node);
  const shown = intersect(box, window) ?? box;
  const touches = (...gapsPx: number[]) => Math.min(...gapsPx) <= AT_EDGE_PX;
  const isTall = shown.h >= window.h * ALONG_EDGE_SHARE;
  const isWide = shown.w >= window.w * ALONG_EDGE_SHARE;
  if (/^(alert|status|log)$/.test(roleOf(node) ?? '') || 'aria-live' in node.attrs || isCalled(node, 'toast'))
    return 'toast';
  if (isTall && touches(box.x - window.x, rightOf(window) - rightOf(box))) return 'drawer';
  if (isWide && touches(box.y - window.y, bottomOf(window) - bottomOf(box))) return 'bar';
  const [centre, middle] = [centreOf(box), centreOf(window)];
  const isCentred =
    Math.abs(centre.x - middle.x) <= window.w * OFF_CENTRE_SHARE.x &&
    Math.abs(centre.y - middle.y) <= window.h * OFF_CENTRE_SHARE.y;
  if (isCentred && Math.min(box.w, box.h) >= SMALLEST_DIALOG_PX && textOf(node) !== '') return 'dialog';
  return kindOfPopup(node) ?? 'floating';
}

function kindByPosition(node: PageNode): OverlayKind | undefined {
  const { position } = node.style;
  if (position === 'sticky') return 'bar';
  if (!node.box || !isOutOfFlow(node)) return undefined;
  if (fillsWindow(node)) return position === 'fixed' || isFixed(node) ? kindOfLayer(node) : undefined;
  if (position === 'fixed') return kindByPlace(node, node.box);
  // A shadow says that a panel along the side is meant to lie over the page.
  const isRaised = node.style['box-shadow'] !== 'none';
  return isRaised && kindByPlace(node, node.box) === 'drawer' ? 'drawer' : kindOfPopup(node);
}

function asksForConsent(node: PageNode): boolean {
  const isSentence = ({ text = '', box }: PageNode) =>
    box !== undefined && text.trim().length >= SHORTEST_CONSENT_LENGTH && CONSENT.test(text);
  return descendantsOf(node).some(isSentence) && controlsIn(node).length > 0;
}

const ownOverlayOf = memoise((node: PageNode): Overlay | undefined => {
  if (!hasOwnBox(node) || isPageRoot(node) || !isDrawn(node)) return undefined;
  const kind = kindByRole(node) ?? kindByPosition(node);
  if (!kind) return undefined;
  const mayAsk = /dialog|bar|toast|floating/.test(kind) && node.style.position !== 'sticky';
  return { kind: mayAsk && asksForConsent(node) ? 'consent' : kind, node };
});

/** The innermost overlay that the node is, or is part of. */
export const overlayOf = handedDown<Overlay | undefined>(
  (node) => node.parent,
  (node, outer) => ownOverlayOf(node) ?? outer,
);

/** Every overlay around the node, innermost first. */
export function overlaysAround(node: PageNode): Overlay[] {
  const overlay = overlayOf(node);
  if (!overlay) return [];
  return [overlay, ...(overlay.node.parent ? overlaysAround(overlay.node.parent) : [])];
}

/** The overlays that are open, in page order. A container may clip one away. */
export const overlaysOf = memoise((page: Page): Overlay[] =>
  page.nodes.flatMap((node) => ownOverlayOf(node) ?? []),
);

/** The dialog or consent request that shuts off the page, with the top layer or a backdrop. */
export const modalOf = memoise((page: Page): Overlay | undefined => {
  const shown = overlaysOf(page).filter(({ node }) => isVisible(node) && !node.root.parent);
  const hasBackdrop = shown.some(({ kind, node }) => kind === 'backdrop' || fillsWindow(node));
  return shown.findLast(
    ({ kind, node }) =>
      /dialog|consent/.test(kind) &&
      (hasBackdrop || node.flags.includes('modal') || node.attrs['aria-modal'] === 'true'),
  );
});
