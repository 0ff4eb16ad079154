import { groupBy } from '../../../core/collections.js';
import { quote } from '../../../core/text.js';
import { fieldsIn, formAround, groupAround, referencesOf } from '../../../facts/fields.js';
import { labelOf, nameOf } from '../../../facts/names.js';
import { areNested, type PageNode } from '../../../facts/page.js';
import { inputTypeOf, isChoice } from '../../../facts/roles.js';
import { BARE_VERDICT, SOME_FIELD, WRONGNESS } from '../../../facts/words/meaning.js';
import { defineCheck, type Failure, fail } from '../../check.js';
import { bareNameOf, type FieldError, fieldErrorsOf, wordsOf } from './field-errors.js';

/** Everybody knows what an address looks like, and a password must not be hinted at. */
const NEEDS_NO_ADVICE = /e-?mail|url|password|code|captcha/i;
/** "All fields are required" leaves no doubt. */
const EVERY = /\b(all|every|both|each|alle|tous|todos|tutti)\b/i;
const LEAST_TELLING_LENGTH = 4;

const mentions = (text: string, name: string): boolean =>
  name !== '' && ` ${wordsOf(text).join(' ')} `.includes(` ${name} `);

/** Messages shorten labels: "Pick a colour" becomes "colour". */
function hintsAt(text: string, field: PageNode): boolean {
  const group = groupAround(field);
  const name = bareNameOf(field);
  const words = wordsOf(`${name} ${group ? nameOf(group) : ''}`).filter(
    ({ length }) => length >= LEAST_TELLING_LENGTH,
  );
  return (name !== '' && text.toLowerCase().includes(name)) || words.some((word) => mentions(text, word));
}

/** A message that fits two fields of one name, and does not name the group of either. */
function namesakesIn({ text }: FieldError, fields: PageNode[]): PageNode[] | undefined {
  const named = fields.filter((field) => !isChoice(field) && mentions(text, bareNameOf(field)));
  const namesGroup = (field: PageNode) => {
    const group = groupAround(field);
    return (
      group !== undefined &&
      wordsOf(nameOf(group)).some((word) => word !== bareNameOf(field) && mentions(text, word))
    );
  };
  return [...groupBy(named, (field) => bareNameOf(field)).values()].find(
    (twins) => twins.length > 1 && !twins.some(namesGroup),
  );
}

function whichField(error: FieldError, fields: PageNode[]): Failure | undefined {
  const { node, text, beside, tiedTo } = error;
  if (tiedTo.length > 0 || fields.length < 2) return undefined;
  const isAtItsField = beside !== undefined && groupAround(beside) === groupAround(node);
  const twins = isAtItsField ? undefined : namesakesIn(error, fields);
  const rule = { wcag: ['3.3.1'] };
  if (twins?.[0])
    return fail(node, {
      summary: `${quote(text)} fits ${twins.length} fields called ${quote(nameOf(twins[0]))}.`,
      rule,
    });
  if (beside || !SOME_FIELD.has(text) || EVERY.test(text)) return undefined;
  if (fields.some((field) => hintsAt(text, field))) return undefined;
  return fail(node, {
    summary: `${quote(text)} does not say which of the ${fields.length} fields it means.`,
    rule,
  });
}

function whatIsWrong({ node, text, tiedTo, beside }: FieldError, fields: PageNode[]): Failure | undefined {
  const field =
    tiedTo[0] ??
    beside ??
    (fields.length === 1 ? fields[0] : fields.find((one) => mentions(text, bareNameOf(one))));
  if (!field || isChoice(field) || !WRONGNESS.has(text)) return undefined;
  const name = bareNameOf(field, text);
  const hasHint = referencesOf(field, 'aria-describedby').some((hint) => !areNested(hint, node));
  if (hasHint || NEEDS_NO_ADVICE.test(`${inputTypeOf(field)} ${name}`)) return undefined;
  const own = new Set(name.split(' '));
  if (!wordsOf(text).every((word) => own.has(word) || BARE_VERDICT.is(word))) return undefined;
  return fail(node, {
    summary: `${quote(text)} says neither what is wrong with ${labelOf(field)} nor what would be right.`,
  });
}

export const unclearError = defineCheck({
  id: 'unclear-error',
  title: 'An error message does not say which field is wrong, or how',
  category: 'accessibility',
  severity: 'medium',
  wcag: ['3.3.1', '3.3.3'],
  why: 'People have to guess what to change, and may never get past the form.',
  fix: 'Name the field and say what it needs, as in "Enter a phone number, like 07700 900982".',
  needs: ['page'],

  *run({ page }) {
    for (const [form, errors] of groupBy(fieldErrorsOf(page), ({ node }) => formAround(node))) {
      const fields = form ? fieldsIn(form) : [];
      // A summary may be vague where each field has its own message or mark.
      const isOnlyClue = errors.length === 1 && !fields.some(({ attrs }) => attrs['aria-invalid'] === 'true');
      for (const error of errors) {
        const failure = (isOnlyClue ? whichField(error, fields) : undefined) ?? whatIsWrong(error, fields);
        if (failure) yield failure;
      }
    }
  },
});
