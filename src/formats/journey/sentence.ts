// Reads a step written in everyday English, without a model.
import type { Action } from '../../core/journey.js';
import { collapseSpace } from '../../core/text.js';
import { clausesOf } from './grammar/clauses.js';
import { BARE_CLAIM, EXPECTATIONS } from './grammar/expectations.js';
import { FIELD_AND_VALUE, FORMS } from './grammar/forms.js';
import { NAVIGATION, NAVIGATION_BY_NAME } from './grammar/navigation.js';
import { POINTING } from './grammar/pointing.js';
import { maskQuotes } from './grammar/quotes.js';
import { firstReading, type Rule, rule, unreadable } from './grammar/rule.js';

// The rules backtrack, and these lengths bound their work.
const MAX_CHARS = 4000;
const MAX_UNQUOTED_CHARS = 400;

const TOO_LONG = unreadable(
  `This is too long for one step. Split it, and put long values in quotes or in a "fill" step.`,
);
const UNKNOWN = unreadable(
  'Say what to do with one control, starting with go to, click, fill, select, check, press, hover, scroll, upload, wait for or verify: Click "Save".',
);

/** The first rule that gives a reading wins. */
const RULES: readonly Rule[] = [
  rule(
    '(?:if|unless|optionally|try|repeat|either)\\b.*|.+ (?:if|unless) (?:it|there|present|visible|shown|needed|necessary|available|prompted|asked)\\b.*',
    () =>
      unreadable(
        'A journey takes one path, with no conditions or loops. Write the steps that always happen.',
      ),
  ),
  rule('(?:take|capture) (?:a )?screenshot(?: (?:named|called|of|as) (?<name>.+))?', ({ name }, unmask) => ({
    kind: 'screen',
    name: unmask(name ?? 'Screenshot'),
  })),
  ...NAVIGATION,
  ...POINTING,
  ...EXPECTATIONS,
  ...FORMS,
  NAVIGATION_BY_NAME,
  // `In the header, click "Help"`.
  rule('(?:in|on|from|inside|within) [^,]+, (?<rest>.+)', ({ rest = '' }, unmask) =>
    firstReading(RULES, rest, unmask),
  ),
  BARE_CLAIM,
  FIELD_AND_VALUE,
];

/** A sentence is read whole or not at all: one part that cannot be read makes it a single `unreadable`. */
export function readSentence(text: string): [Action, ...Action[]] {
  if (text.length > MAX_CHARS) return [TOO_LONG];
  // A bold first word is a verb, not a label: `**Click** Save`.
  const { masked, unmask } = maskQuotes(
    text.trim().replace(/^\*\*(\w+:?)\*\*(?! (?:is|should|appears)\b)/, '$1'),
  );
  const sentence = collapseSpace(masked);
  if (sentence.length > MAX_UNQUOTED_CHARS) return [TOO_LONG];

  const actions = clausesOf(sentence).flatMap((clause) => firstReading(RULES, clause, unmask) ?? UNKNOWN);
  const [first = UNKNOWN, ...rest] = actions;
  const unread = actions.find((action) => action.kind === 'unreadable');
  return unread ? [unread] : [first, ...rest];
}
