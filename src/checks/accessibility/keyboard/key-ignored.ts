import { labelOf } from '../../../facts/names.js';
import { descendantsOf, type PageNode } from '../../../facts/page.js';
import { roleOf } from '../../../facts/roles.js';
import { isOperable, takesText } from '../../../facts/targets/controls.js';
import { defineCheck, type Failure, fail, INAPPLICABLE, undecided } from '../../check.js';
import { type Group, groupsOf, locatorOfGroup } from '../../groups.js';
import {
  andTheRest,
  type Handlers,
  handles,
  isHandledAbove,
  isOnOffer,
  makeOf,
  stoppedTheWalk,
  takesFocus,
} from './stops.js';

const MOST_TRIED = 6;
const BOTH = ['Enter', 'Space'];
const KEYS_BY_ROLE: Record<string, string[] | undefined> = {
  button: BOTH,
  link: ['Enter'],
  checkbox: ['Space'],
  switch: ['Space'],
  radio: ['Space'],
  tab: BOTH,
  menuitem: ['Enter'],
};

const isLink = ({ tag, attrs }: PageNode): boolean => tag === 'a' && 'href' in attrs;

/** The keys that only a script can make work the element. */
function keysOwedBy(el: PageNode, handlers: Handlers): string[] {
  const role = roleOf(el);
  if (/^(button|input|select|summary|textarea|label|audio|video|iframe)$/.test(el.tag) || takesText(el))
    return [];
  if (isLink(el)) return role === 'button' ? ['Space'] : [];
  if (descendantsOf(el).some((part) => takesFocus(part) || isOperable(part))) return [];
  if (role && KEYS_BY_ROLE[role]) return KEYS_BY_ROLE[role];
  const isPressable = el.style.cursor === 'pointer' || el.tag === 'a' || 'onclick' in el.attrs;
  return isPressable && handles(handlers, el, 'click') ? BOTH : [];
}

function ignoring(group: Group, ignored: string[], owed: string[], proof: string): Failure {
  const [el] = group;
  const isDeaf = !isLink(el) && ignored.length === owed.length;
  return fail(el, {
    groupLocator: locatorOfGroup(group),
    summary: `${labelOf(el)} ignores ${ignored.join(' and ')}: ${proof}.${andTheRest(group)}`,
    measured: { keys: ignored.join(', '), controls: group.length },
    // The other key still works it. It only does not behave as its role says.
    rule: isDeaf ? undefined : { severity: 'low', wcag: ['4.1.2'] },
  });
}

export const keyIgnored = defineCheck({
  id: 'key-ignored',
  title: 'A custom control does not respond to Enter or Space',
  category: 'accessibility',
  severity: 'high',
  wcag: ['2.1.1'],
  why: 'The browser turns keys into clicks only on native controls. A role alone promises keys that do nothing.',
  fix: 'Use a <button> or a native field, or handle Enter and Space as well as the click.',
  needs: ['page'],
  probes: true,

  *run({ page, step, ask }) {
    const handlers = ask('handlers', {});
    if (!handlers) return;
    const custom = page.elements.filter(
      (el) =>
        takesFocus(el) && isOnOffer(el) && keysOwedBy(el, handlers).length > 0 && !stoppedTheWalk(el, step),
    );
    if (custom.length === 0) return yield INAPPLICABLE;
    const hearing = (el: PageNode) =>
      handles(handlers, el, 'key') ? 'own' : isHandledAbove(handlers, el, 'key') ? 'above' : 'none';
    const kindOf = (el: PageNode) => `${hearing(el)} ${isLink(el) ? 'link' : makeOf(el)}`;
    let tried = 0;
    for (const group of groupsOf(custom, kindOf)) {
      const [el] = group;
      const keys = keysOwedBy(el, handlers);
      // The focus alone may choose a tab or a radio button.
      const actsOnFocus = handles(handlers, el, 'focus') && /^(tab|radio)$/.test(roleOf(el) ?? '');
      if (actsOnFocus) continue;
      if (hearing(el) === 'none') yield ignoring(group, keys, keys, 'nothing listens for keys on it');
      else if (step.play && tried++ < MOST_TRIED) {
        const ignored = ask('ignoredKeys', { node: el.index, keys }) ?? [];
        const isEnough = ignored.length < keys.length && roleOf(el) !== 'button';
        if (ignored.length > 0 && !isEnough)
          yield ignoring(group, ignored, keys, 'a click got a response, and the key none');
      } else if (hearing(el) === 'above')
        yield undecided(el, 'a listener further up may handle the keys, which only a journey presses.');
    }
  },
});
