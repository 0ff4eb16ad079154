import type { Hovered } from '../../../core/probes/keyboard.js';
import { quote } from '../../../core/text.js';
import { svgAround } from '../../../facts/dom.js';
import { labelOf, textOf } from '../../../facts/names.js';
import { closest, descendantsOf, isPageRoot, type Page, type PageNode } from '../../../facts/page.js';
import { roleOf } from '../../../facts/roles.js';
import { addressOf } from '../../../facts/targets/controls.js';
import { defineCheck, fail, undecided } from '../../check.js';
import { groupsOf, locatorOfGroup } from '../../groups.js';
import { andTheRest, type Handlers, handles, isOnOffer, makeOf, takesFocus } from './stops.js';

const MOST_KINDS = 8;
/** A script that watches the pointer over something taller pauses a carousel or a timer. */
const TALLEST_SCRIPTED_PX = 120;

/** Enter may open what the pointer opens, and an audit does not press it. */
function hasOpener(trigger: PageNode, handlers: Handlers): boolean {
  const opens = (el: PageNode) =>
    ['aria-expanded', 'aria-haspopup', 'popovertarget'].some((name) => name in el.attrs) ||
    el.tag === 'summary' ||
    (el !== trigger && roleOf(el) === 'button') ||
    (!addressOf(el) && handles(handlers, el, 'click', 'delegated-click', 'key'));
  return [trigger, ...descendantsOf(trigger)].some((el) => takesFocus(el) && isOnOffer(el) && opens(el));
}

const isScriptedTrigger = (el: PageNode, handlers: Handlers): boolean =>
  handles(handlers, el, 'hover') &&
  !(handles(handlers, el, 'focus') && takesFocus(el)) &&
  !isPageRoot(el) &&
  (el.box?.h ?? 0) <= TALLEST_SCRIPTED_PX &&
  el.tag !== 'canvas' &&
  !svgAround(el.parent ?? el);

/** The same words, or links to the same places, stand elsewhere on the page. */
function isOfferedElsewhere(page: Page, { text, controls }: Hovered): boolean {
  if (controls.length === 0)
    return page.nodes.some(
      (node) => node.text?.trim().toLowerCase() === text.toLowerCase() && isOnOffer(node),
    );
  const reached = new Set(
    page.elements.filter((el) => takesFocus(el) && addressOf(el)).map(({ attrs }) => attrs.href),
  );
  return controls.every((href) => reached.has(href));
}

export const hoverOnlyContent = defineCheck({
  id: 'hover-only-content',
  title: 'A menu or tooltip opens only under the pointer',
  category: 'accessibility',
  severity: 'high',
  wcag: ['2.1.1'],
  why: 'People who use a keyboard never get to what it holds.',
  fix: 'Open it from a button too, or show it on :focus-within as well as on :hover, from something that takes the focus.',
  needs: ['page'],
  probes: true,

  *run({ page, ask }) {
    const [handlers, styled] = [ask('handlers', {}), ask('hoverTriggers', {})];
    if (!handlers || !styled) return;
    const triggers = page.elements.filter(
      (el) =>
        (styled.includes(el.index) || isScriptedTrigger(el, handlers)) &&
        isOnOffer(el) &&
        !hasOpener(el, handlers),
    );
    const said = new Set<string>();
    for (const [place, group] of groupsOf(triggers, makeOf).entries()) {
      const [el] = group;
      if (place >= MOST_KINDS)
        return yield undecided(el, 'more kinds of element respond to the pointer than are tried.');
      const hovered = ask('hover', { node: el.index, isScripted: handles(handlers, el, 'hover') });
      if (!hovered || hovered.showsOnFocus || said.has(hovered.text) || isOfferedElsewhere(page, hovered))
        continue;
      said.add(hovered.text);
      const isMenu = hovered.controls.length > 0;
      // The caption of a link or a button adds to something that the keyboard can still work.
      const isCaption =
        closest(el, takesFocus) !== undefined || (textOf(el) === '' && descendantsOf(el).some(takesFocus));
      yield fail(el, {
        ...hovered.picture,
        groupLocator: locatorOfGroup(group),
        summary: `The pointer over ${labelOf(el)} shows ${quote(hovered.text)}, and the focus does not.${andTheRest(group)}`,
        measured: { controls: hovered.controls.length },
        rule: isMenu ? undefined : { severity: isCaption ? 'low' : 'medium' },
      });
    }
  },
});
