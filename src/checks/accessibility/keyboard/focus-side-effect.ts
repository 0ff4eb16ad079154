import { groupBy } from '../../../core/collections.js';
import type { FocusEffect } from '../../../core/probes/keyboard.js';
import { labelOf } from '../../../facts/names.js';
import { isVisible } from '../../../facts/visibility.js';
import { defineCheck, fail, INAPPLICABLE } from '../../check.js';
import { isAudited, locatorOfGroup } from '../../groups.js';
import { andTheRest, handles, makeOf, unlessWhole, walkOf } from './stops.js';

const WORDS: Record<FocusEffect, string> = {
  dropped: 'a script takes it away again',
  navigation: 'the page leaves for another address',
  popup: 'a new window opens',
  dialog: 'a browser dialog opens',
};

export const focusSideEffect = defineCheck({
  id: 'focus-side-effect',
  title: 'Merely reaching a control changes the context',
  category: 'accessibility',
  severity: 'high',
  wcag: ['3.2.1'],
  why: 'People who use a keyboard pass every control on their way, and set this off without meaning to.',
  fix: 'Act on a click or a key and not on focus, and never call blur() on what has just been reached.',
  needs: ['page'],
  probes: true,

  *run({ page, ask }) {
    const walk = walkOf(page, ask);
    const handlers = walk && ask('handlers', {});
    if (!walk || !handlers) return yield INAPPLICABLE;
    const caused = walk.effects.flatMap(({ node, effect }) => {
      const el = page.nodes[node];
      // A timer, or leaving the stop before, can do the same at the same moment.
      return el && isVisible(el) && isAudited(el) && (effect === 'dropped' || handles(handlers, el, 'focus'))
        ? { el, effect }
        : [];
    });
    for (const group of groupBy(caused, ({ el, effect }) => `${effect} ${makeOf(el)}`).values()) {
      const [{ el, effect }, ...rest] = group;
      yield fail(el, {
        groupLocator: locatorOfGroup([el, ...rest.map((other) => other.el)]),
        summary: `When ${labelOf(el)} gets the focus, ${WORDS[effect]}.${andTheRest(group)}`,
        measured: { effect },
        rule: effect === 'dropped' ? { wcag: ['2.1.1', '2.4.7', '3.2.1'] } : undefined,
      });
    }
    yield* unlessWhole(walk);
  },
});
