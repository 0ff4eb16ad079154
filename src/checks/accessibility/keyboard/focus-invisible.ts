import { groupBy } from '../../../core/collections.js';
import type { FocusLook } from '../../../core/probes/keyboard.js';
import { quote } from '../../../core/text.js';
import { labelOf } from '../../../facts/names.js';
import { defineCheck, fail, INAPPLICABLE, undecided } from '../../check.js';
import { andTheRest, makeOf, stopsOf, unlessWhole, walkOf } from './stops.js';

/** Fewer changed pixels than this are the corners of a clipped ring, or noise. */
const LEAST_CHANGE_PX = 12;

export const showsNothing = (look: FocusLook | undefined): boolean =>
  look?.changedPx !== undefined && look.changedPx < LEAST_CHANGE_PX;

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
      // A checkbox is often hidden, with a label drawn in its place.
      const isRestyled = el.tag === 'input' && look?.picture !== undefined;
      return look && (place === 'shown' || isRestyled) ? { el, look } : [];
    });
    const unseen = looked.filter(({ look }) => showsNothing(look));
    for (const group of groupBy(unseen, ({ el, look }) => look.rule ?? makeOf(el)).values()) {
      const [{ el, look }] = group;
      yield fail(el, {
        ...look.picture,
        summary: `${labelOf(el)} looks the same with the focus as without.${causeOf(look)}${andTheRest(group)}`,
        measured: { changedPx: look.changedPx ?? 0, stops: group.length },
      });
    }
    for (const { el } of looked.filter(({ look }) => look.changedPx === undefined))
      yield undecided(el, 'the page has more kinds of control than are photographed.');
    yield* unlessWhole(walk);
  },
});
