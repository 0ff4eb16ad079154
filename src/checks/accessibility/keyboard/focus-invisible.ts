import { groupBy } from '../../../core/collections.js';
import type { FocusLook } from '../../../core/probes/keyboard.js';
import { quote } from '../../../core/text.js';
import { semanticClassesOf } from '../../../facts/lasting.js';
import { labelOf } from '../../../facts/names.js';
import { ancestorsOf } from '../../../facts/page.js';
import { defineCheck, fail, INAPPLICABLE, undecided } from '../../check.js';
import { type Group, isAudited, locatorOfGroup, shareLocator } from '../../groups.js';
import { andTheRest, isRestyled, makeOf, showsNothing, stopsOf, unlessWhole, walkOf } from './stops.js';

/** By what lasts of the rule's selector: the classes that say what something is, and the last tag. */
function locatorOfRule(rule: string, group: Group): string | undefined {
  const lasting = [group[0], ...ancestorsOf(group[0])].flatMap(semanticClassesOf);
  const classes = (rule.match(/\.[\w-]+/g) ?? []).filter((name) => lasting.includes(name.slice(1)));
  if (classes.length === 0 && shareLocator(group)) return undefined;
  const tag = /(?:^|[\s>+~])([a-z][\w-]*)[^\s>+~]*$/.exec(rule)?.slice(1) ?? [];
  return `outline of ${[...classes, ...tag].join(' ') || '*'}`;
}

function causeOf({ hasRing, rule }: FocusLook): string {
  if (hasRing) return ' Its ring is cut off, covered, or the colour of its background.';
  return rule ? ` The rule ${quote(rule, 80)} removes its outline.` : '';
}

export const focusInvisible = defineCheck({
  id: 'focus-invisible',
  title: 'Nothing shows that a control has the focus',
  category: 'accessibility',
  severity: 'high',
  wcag: ['2.4.7'],
  why: 'People who use a keyboard cannot tell where they are, or what Enter will do.',
  fix: 'Give it a :focus-visible style, such as an outline of 2px, and leave room for that where overflow is hidden.',
  needs: ['page'],
  probes: true,

  *run({ page, ask }) {
    const walk = walkOf(page, ask);
    if (!walk) return yield INAPPLICABLE;
    const looked = stopsOf(page, walk).flatMap(({ el, place, look: at = -1 }) => {
      const look = walk.looks[at];
      return look && isAudited(el) && (place === 'shown' || isRestyled(el, look)) ? { el, look } : [];
    });
    const unseen = looked.filter(({ look }) => showsNothing(look));
    for (const group of groupBy(unseen, ({ el, look }) => look.rule ?? makeOf(el)).values()) {
      const [{ el, look }, ...rest] = group;
      const members: Group = [el, ...rest.map((other) => other.el)];
      yield fail(el, {
        ...look.picture,
        groupLocator: look.rule ? locatorOfRule(look.rule, members) : locatorOfGroup(members),
        summary: `${labelOf(el)} looks the same with the focus as without.${causeOf(look)}${andTheRest(group)}`,
        measured: { changedPx: look.changedPx ?? 0, stops: group.length },
      });
    }
    for (const { el } of looked.filter(({ look }) => look.changedPx === undefined))
      yield undecided(el, 'the page has more kinds of control than are photographed.');
    yield* unlessWhole(walk);
  },
});
