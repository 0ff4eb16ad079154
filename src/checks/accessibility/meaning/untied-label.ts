import { quote } from '../../../core/text.js';
import { fieldBeside, fieldsIn, isLabelled, isPerceived, labelsOf } from '../../../facts/fields.js';
import { labelElementsOf, targetOf } from '../../../facts/labels.js';
import { textOf } from '../../../facts/names.js';
import type { PageNode } from '../../../facts/page.js';
import { isChoice, isField, roleOf } from '../../../facts/roles.js';
import { defineCheck, fail } from '../../check.js';
import { locatorOfForm } from '../../groups.js';

/** A label and its field often each have a column of their own. */
const LEVELS_APART = 2;

/** The nameless field that a label stands next to, with no other label between them. */
function fieldMeantBy(label: PageNode, next: PageNode | undefined): PageNode | undefined {
  const [held] = fieldsIn(label);
  if (held) return isLabelled(held) ? undefined : held;
  const [before, after] = [fieldBeside(label, 'before', 1), fieldBeside(label, 'after', LEVELS_APART)];
  if (before && isChoice(before) && !isLabelled(before)) return before;
  return after && !isLabelled(after) && (!next || next.index > after.index) ? after : undefined;
}

/** A field that is not on show may be the real one behind a widget. A label may follow its field, as a floating one does. */
function isWith(label: PageNode, target: PageNode): boolean {
  if (label.attrs.for === undefined || !isPerceived(target) || !isField(target)) return true;
  const after = fieldBeside(label, 'after', 1);
  return (
    target === fieldBeside(label, 'after', LEVELS_APART) ||
    (target === fieldBeside(label, 'before', 1) && (!after || labelsOf(target).length === 1))
  );
}

function faultOf({ attrs }: PageNode, target: PageNode | undefined): string {
  if (attrs.for === undefined) return 'has no "for" and does not hold the field';
  return `is for ${quote(attrs.for, 40)}, which is the id of ${target ? 'another element' : 'nothing'}`;
}

export const untiedLabel = defineCheck({
  id: 'untied-label',
  title: 'A label is not tied to the field beside it',
  category: 'accessibility',
  severity: 'high',
  wcag: ['1.3.1', '4.1.2'],
  why: 'A screen reader does not say the label at the field, and a click on the label does not reach it.',
  fix: 'Give the field an id that nothing else has, and put that id in the label’s "for".',
  needs: ['page'],

  *run({ page }) {
    const labels = labelElementsOf(page).filter((label) => isPerceived(label) && textOf(label));
    for (const [place, label] of labels.entries()) {
      const target = targetOf(label);
      const field = target && isWith(label, target) ? undefined : fieldMeantBy(label, labels[place + 1]);
      if (!field && !target && label.attrs.for && !label.attrs.id)
        yield fail(label, {
          summary: `The label ${quote(textOf(label), 40)} ${faultOf(label, target)}.`,
          locator: locatorOfForm(label),
          rule: { severity: 'low', wcag: [] },
        });
      // A copied block repeats its ids, so a label that goes astray was meant for a field of its target's kind.
      if (!field || (target && roleOf(target) !== roleOf(field))) continue;
      yield fail(field, {
        summary: `The label ${quote(textOf(label), 40)} ${faultOf(label, target)}.`,
        locator: locatorOfForm(field),
      });
    }
  },
});
