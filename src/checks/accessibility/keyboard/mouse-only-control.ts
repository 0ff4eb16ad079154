import { memoise } from '../../../core/collections.js';
import { areaOf } from '../../../core/geometry.js';
import { bordersOf } from '../../../facts/colours.js';
import { firstInside, svgAround } from '../../../facts/dom.js';
import { labelOf, nameOf, textOf } from '../../../facts/names.js';
import { overlayOf } from '../../../facts/overlays.js';
import {
  ancestorsOf,
  closest,
  descendantsOf,
  isPageRoot,
  type Page,
  type PageNode,
} from '../../../facts/page.js';
import { isControl, isField, roleOf } from '../../../facts/roles.js';
import { addressOf, controlOfLabel, labelAround, takesText } from '../../../facts/targets/controls.js';
import { groupAround, isWorkedByBrowser } from '../../../facts/targets/keyboard.js';
import { defineCheck, fail } from '../../check.js';
import { groupsOf, locatorOfGroup } from '../../groups.js';
import {
  andTheRest,
  type Handlers,
  handles,
  hiddenAround,
  isOnOffer,
  makeOf,
  stoppedTheWalk,
  takesFocus,
} from './stops.js';

/** Without a pointer cursor or a role, only something of a button's size and wording passes for one. */
const BUTTON_LIKE = { heightPx: 80, characters: 80 };
/** A listener on more of the window than this closes menus or counts clicks. */
const LARGEST_WINDOW_SHARE = 0.3;
/** A wrapper no more than this many times as high as its field is part of the field. */
const WRAPPER_HEIGHTS = 2.5;
const WRAPPER_LEVELS = 3;

const stopsIn = memoise((page: Page) => page.elements.filter(takesFocus));
const holdsStop = (el: PageNode): boolean => firstInside(stopsIn(el.page), el) !== undefined;

/** The arrow of a list, the calendar of a date and the like do what keys do in their field. */
function servesField(el: PageNode): boolean {
  const label = labelAround(el);
  if (label && controlOfLabel(label)) return true;
  // The chosen items of a list lie beside its input, in a box that is drawn as the field.
  if (el.parent?.children.some((sibling) => takesText(sibling) && bordersOf(sibling).top === undefined))
    return true;
  return ancestorsOf(el)
    .slice(0, WRAPPER_LEVELS)
    .some((wrapper) => {
      const field = firstInside(stopsIn(el.page), wrapper);
      const heightPx = Math.max(field?.box?.h ?? 0, el.box?.h ?? 0);
      const isPart = !/\p{L}{2}/u.test(textOf(el)) || field?.tag === 'select' || field?.attrs.type === 'file';
      return field && isField(field) && isPart && (wrapper.box?.h ?? 0) <= heightPx * WRAPPER_HEIGHTS;
    });
}

/** Arrow keys lead to the items of a group that has one stop, or that a field points into. */
function isReachedByArrows(el: PageNode, handlers: Handlers): boolean {
  const group = groupAround(el);
  if (group && (holdsStop(group) || /^(listbox|menu)$/.test(roleOf(group) ?? ''))) return true;
  if (!('tabindex' in el.attrs)) return false;
  const hasTwin = stopsIn(el.page).some((stop) => 'tabindex' in stop.attrs && makeOf(stop) === makeOf(el));
  return hasTwin || [el, ...ancestorsOf(el)].some((at) => !isPageRoot(at) && handles(handlers, at, 'key'));
}

function hasStandIn(el: PageNode): boolean {
  // The arrow beside the button of a panel opens the same panel.
  const opensToo = (other: PageNode) => 'aria-expanded' in other.attrs && takesFocus(other);
  if ('aria-expanded' in el.attrs && textOf(el) === '' && el.parent?.children.some(opensToo)) return true;
  const [address, name] = [addressOf(el), nameOf(el) || textOf(el)];
  return stopsIn(el.page).some((stop) =>
    address ? addressOf(stop) === address : name !== '' && nameOf(stop) === name,
  );
}

/** The dots of a carousel and the handles of a pane draw nothing of their own, and have other ways. */
const hasContent = (el: PageNode): boolean =>
  /^(img|svg|input)$/.test(el.tag) ||
  el.style['background-image'] !== 'none' ||
  descendantsOf(el).some(({ tag, text, box }) => box && (text?.trim() || /^(img|svg)$/.test(tag)));

function takesClicks(el: PageNode, handlers: Handlers): boolean {
  const pointsAt = el.style.cursor === 'pointer';
  if (isControl(el)) return !isField(el) || !isWorkedByBrowser(el);
  if (!handles(handlers, el, 'click')) return pointsAt && handles(handlers, el, 'delegated-click');
  const isButtonLike =
    el.tag !== 'svg' &&
    (textOf(el) !== '' || 'onclick' in el.attrs) &&
    (el.box?.h ?? 0) <= BUTTON_LIKE.heightPx &&
    textOf(el).length <= BUTTON_LIKE.characters &&
    /^(auto|default)$/.test(el.style.cursor) &&
    !overlayOf(el)?.kind.match(/toast|tooltip/) &&
    descendantsOf(el).every(
      (part) => part.tag === '#text' || !/^(block|flex|grid|list-item)$/.test(part.style.display),
    );
  return pointsAt || isButtonLike;
}

function isOutOfReach(el: PageNode, handlers: Handlers): boolean {
  const isDrawing = el.tag === 'canvas' || (svgAround(el) !== undefined && el.tag !== 'svg');
  // What has the focus takes Enter for all that it holds, unless it is only a pane or a dialog.
  const worker = closest(
    el.parent,
    (outer) => takesFocus(outer) && (isControl(outer) || handles(handlers, outer, 'key')),
  );
  return (
    !isDrawing &&
    !isPageRoot(el) &&
    !/^(label|option|summary)$/.test(el.tag) &&
    areaOf(el.box) <= areaOf(el.page.viewport) * LARGEST_WINDOW_SHARE &&
    el.style['pointer-events'] !== 'none' &&
    !el.flags.includes('sealed') &&
    !worker &&
    !holdsStop(el) &&
    !(hiddenAround(el) && (isControl(el) || hiddenAround(el) !== el)) &&
    isOnOffer(el) &&
    hasContent(el) &&
    !servesField(el) &&
    !isReachedByArrows(el, handlers) &&
    !hasStandIn(el)
  );
}

export const mouseOnlyControl = defineCheck({
  id: 'mouse-only-control',
  title: 'A control takes clicks, but Tab never reaches it',
  category: 'accessibility',
  severity: 'high',
  wcag: ['2.1.1'],
  why: 'People who use a keyboard, a switch or a screen reader cannot work it.',
  fix: 'Make it a <button>, or a link with an href. Failing that, give it a tabindex of 0, a role and a key handler.',
  needs: ['page'],
  probes: true,

  *run({ page, step, ask }) {
    const handlers = ask('handlers', {});
    if (!handlers) return;
    const found = new Set(
      page.elements.filter((el) => takesClicks(el, handlers) && isOutOfReach(el, handlers)),
    );
    const outermost = [...found].filter((el) => !closest(el.parent, (outer) => found.has(outer)));
    for (const group of groupsOf(outermost, makeOf)) {
      const [el] = group;
      if (group.some((member) => stoppedTheWalk(member, step))) continue;
      const why =
        'tabindex' in el.attrs ? 'its tabindex takes it out of the order' : 'it cannot take the focus';
      const what = handles(handlers, el, 'click', 'delegated-click')
        ? 'has a click handler'
        : 'is marked as a control';
      yield fail(el, {
        groupLocator: locatorOfGroup(group),
        summary: `${labelOf(el)} ${what}, but ${why}.${andTheRest(group)}`,
        measured: { controls: group.length },
      });
    }
  },
});
