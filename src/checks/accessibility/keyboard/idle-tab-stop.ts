import { labelOf, textOf } from '../../../facts/names.js';
import { descendantsOf, type PageNode } from '../../../facts/page.js';
import { hasAuthoredName, roleOf } from '../../../facts/roles.js';
import { isOperable } from '../../../facts/targets/controls.js';
import { defineCheck, fail, INAPPLICABLE } from '../../check.js';
import { groupsOf, locatorOfGroup } from '../../groups.js';
import { andTheRest, isOnOffer, makeOf, takesFocus } from './stops.js';

const TEXT_TAGS = /^(p|h[1-6]|div|span|li|dt|dd|strong|em|b|i|small|label|blockquote|img)$/;
const STATIC_ROLES = /^(|paragraph|heading|listitem|term|definition|blockquote|img)$/;
/** What scripts and styles go by to attach a tooltip or another behaviour. */
const HOOK = /^(aria-|data-(?!v-|test|astro)|title$|contenteditable$|draggable$)/;

/** A pane takes the focus so that keys can scroll it, at this size of window or another. */
const mayScroll = ({ style }: PageNode): boolean =>
  /auto|scroll/.test(style['overflow-x'] + style['overflow-y']);

function isPlainText(el: PageNode): boolean {
  const parts = descendantsOf(el);
  return (
    TEXT_TAGS.test(el.tag) &&
    STATIC_ROLES.test(roleOf(el) ?? '') &&
    (textOf(el) !== '' || el.tag === 'img') &&
    el.style.cursor !== 'pointer' &&
    !hasAuthoredName(el) &&
    !Object.keys(el.attrs).some((name) => HOOK.test(name)) &&
    ![el, ...parts].some(
      (at) => mayScroll(at) || isOperable(at) || /^(canvas|svg|video|pre)$/.test(at.tag),
    ) &&
    // The focus may be there to show what is hidden.
    parts.every((part) => part.tag !== '#text' || !part.text?.trim() || isOnOffer(part))
  );
}

export const idleTabStop = defineCheck({
  id: 'idle-tab-stop',
  title: 'Tab stops at something that does nothing',
  category: 'accessibility',
  severity: 'low',
  wcag: ['2.4.3'],
  why: 'Each needless stop costs a key press, and suggests a control where there is none.',
  fix: 'Remove the tabindex. Screen readers reach text without it, and tabindex="-1" lets a script focus it.',
  needs: ['page'],
  probes: true,

  *run({ page, ask }) {
    const stops = page.elements.filter(
      (el) => 'tabindex' in el.attrs && takesFocus(el) && isOnOffer(el) && isPlainText(el),
    );
    const handlers = stops.length > 0 && ask('handlers', {});
    const triggers = stops.length > 0 && ask('hoverTriggers', {});
    if (!handlers || !triggers) return yield INAPPLICABLE;
    const isLive = (el: PageNode) =>
      [el, el.parent, ...descendantsOf(el)].some(
        (at) => at && (handlers[at.index] || triggers.includes(at.index)),
      );
    const idle = stops.filter((el) => !isLive(el));
    for (const group of groupsOf(idle, makeOf)) {
      yield fail(group[0], {
        groupLocator: locatorOfGroup(group),
        summary: `${labelOf(group[0])} has a tabindex, but no role and no handler.${andTheRest(group)}`,
        measured: { stops: group.length },
      });
    }
  },
});
