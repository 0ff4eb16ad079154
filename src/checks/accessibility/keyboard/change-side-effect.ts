import { fieldsOf, referencesOf } from '../../../facts/fields.js';
import { labelOf, nameOf } from '../../../facts/names.js';
import { isChoice } from '../../../facts/roles.js';
import { defineCheck, fail, INAPPLICABLE } from '../../check.js';
import { groupsOf, locatorOfGroup } from '../../groups.js';
import { andTheRest, handles, isOnOffer, makeOf } from './stops.js';

const WARNS = /\b(automatic|reload|refresh|go to|jump to|opens?\b)/i;

export const changeSideEffect = defineCheck({
  id: 'change-side-effect',
  title: 'Merely making a choice loads another page',
  category: 'accessibility',
  severity: 'medium',
  wcag: ['3.2.2'],
  why: 'Arrow keys choose each option on the way, so the page is gone before the wanted one is reached.',
  fix: 'Add a button that applies the choice, or say in the label what choosing does.',
  needs: ['page'],
  probes: true,

  *run({ page, ask }) {
    const choices = fieldsOf(page).filter((el) => el.tag === 'select' || isChoice(el));
    const handlers = choices.length > 0 && ask('handlers', {});
    if (!handlers) return yield INAPPLICABLE;
    // WCAG allows it when people are told beforehand, which a description is taken to do.
    const unannounced = choices.filter(
      (el) =>
        handles(handlers, el, 'leaving-change') &&
        isOnOffer(el) &&
        !WARNS.test(nameOf(el)) &&
        referencesOf(el, 'aria-describedby').length === 0,
    );
    for (const group of groupsOf(unannounced, makeOf)) {
      yield fail(group[0], {
        groupLocator: locatorOfGroup(group),
        summary: `A change to ${labelOf(group[0])} submits its form or goes to another address, with no warning.${andTheRest(group)}`,
      });
    }
  },
});
