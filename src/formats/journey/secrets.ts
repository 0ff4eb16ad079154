import type { Journey, JourneyStep } from '../../core/journey.js';
import { maskQuotes } from './grammar/quotes.js';
import { withoutVariables } from './variables.js';

const SECRET_WORDS =
  'pass ?(?:word|code|phrase)s?|passwd|pwd|pass|pin|secret|token|api key|(?:credit|debit) card|(?:card|cc) (?:number|no|num)|cv[vc]2?|(?:security|verification|one time) code|otp|ssn';
const SECRET_FIELD = new RegExp(`\\b(?:${SECRET_WORDS})\\b`, 'i');
const BESIDE_SECRET_WORD = new RegExp(
  `\\b(?:${SECRET_WORDS})\\b(?: (?:field|is|of|with|as|to))*[:=]? (\\S+)|(\\S+) (?:in|into|as|for) (?:\\S+ )?(?:${SECRET_WORDS})\\b`,
  'gi',
);

/** Also in a selector, such as `css=#newPassword` or `css=[name=card_number]`. */
export const isSecretField = (target: string): boolean =>
  SECRET_FIELD.test(target.replace(/([a-z])([A-Z])/g, '$1 $2').replace(/[_-]/g, ' '));

/** A sentence that was not read is stored all the same: `Log in as "pat" with password "hunter2"`. */
function secretsInUnread(sentence: string): string[] {
  const { masked, unmask } = maskQuotes(sentence.slice(0, 4000));
  const words = Array.from(masked.matchAll(BESIDE_SECRET_WORD), ([, after, before]) =>
    (after ?? before ?? '').replace(/[.,;]$/, ''),
  );
  // Plain words, as in "the password field is cleared", are prose.
  return words.filter((word) => /[^a-z]/i.test(word)).map(unmask);
}

function* secretsIn(steps: readonly JourneyStep[]): Generator<string> {
  let focused = '';
  for (const { text, actions, unread } of steps) {
    yield* unread?.secrets ?? [];
    for (const action of actions) {
      if (action.kind === 'unreadable') yield* secretsInUnread(text);
      if ('target' in action && action.target && action.kind !== 'expect') focused = action.target;
      if ((action.kind === 'fill' || action.kind === 'type') && isSecretField(focused)) yield action.value;
    }
  }
}

/** What the journey's file itself types into fields that read like a password, PIN, secret or card number. */
export function literalSecretsOf({ before, steps }: Journey): string[] {
  return [...new Set(secretsIn([...before, ...steps]))].filter((value) => withoutVariables(value) !== '');
}
