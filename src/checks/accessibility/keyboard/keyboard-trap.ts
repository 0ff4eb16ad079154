import { plural } from '../../../core/text.js';
import { isInDialog } from '../../../facts/dialogs.js';
import { labelOf, nameOf } from '../../../facts/names.js';
import { defineCheck, fail, INAPPLICABLE, undecided } from '../../check.js';
import { placeOf } from '../../groups.js';
import { unlessWhole, walkOf } from './stops.js';

const OFFERS_HELP = /\b(help|how (to|do)|instructions|keyboard|shortcuts)\b/i;
const CLOSES = /^(close|cancel|done|exit|dismiss|leave)\b/i;

export const keyboardTrap = defineCheck({
  id: 'keyboard-trap',
  title: 'The keyboard cannot leave a part of the page',
  category: 'accessibility',
  severity: 'critical',
  wcag: ['2.1.2'],
  why: 'People without a mouse are stuck there, and cannot use the rest of the page.',
  fix: 'Let Tab and Shift+Tab move on. If the control needs Tab itself, let Escape release it and say so beside it.',
  needs: ['page'],
  probes: true,

  *run({ page, ask }) {
    const walk = walkOf(page, ask);
    if (!walk) return yield INAPPLICABLE;
    yield* unlessWhole(walk);
    if (!walk.loop) return;
    const { nodes, key, exit, failedExits } = walk.loop;
    const members = nodes.toSorted((a, b) => a - b).flatMap((index) => page.nodes[index] ?? []);
    const [first] = members;
    if (!first)
      return yield undecided('page', 'the focus goes round among elements that appeared during the walk.');
    // A dialog is meant to hold the focus until one of its buttons closes it.
    if (members.some(isInDialog) || (exit && !exit.endsWith('Tab'))) return;

    const circle =
      nodes.length > 1
        ? `goes round ${plural(nodes.length, 'stop')} from ${labelOf(first)}`
        : `stays on ${labelOf(first)}`;
    const measured = { stops: nodes.length, key };
    const groupLocator = members.length > 1 ? placeOf(members) : undefined;
    if (exit) {
      const rule = { severity: 'medium' as const, wcag: ['2.4.3'] };
      return yield fail(first, {
        summary: `With ${key} the focus ${circle}. Only ${exit} gets out.`,
        groupLocator,
        measured,
        rule,
      });
    }
    if (
      failedExits.length === 0 &&
      members.some((el) => OFFERS_HELP.test(nameOf(el)) || CLOSES.test(nameOf(el)))
    )
      return yield undecided(
        first,
        'the focus goes round, and a control that an audit does not press may lead out.',
      );
    const tried = ['Shift+Tab', 'Escape', ...failedExits].map((other) => (other === key ? 'Tab' : other));
    yield fail(first, {
      summary: `With ${key} the focus ${circle}. None of ${tried.join(', ')} gets out.`,
      groupLocator,
      measured,
    });
  },
});
