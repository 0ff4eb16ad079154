import { toHex } from '../../core/colour.js';
import { quote } from '../../core/text.js';
import { textColourOf } from '../../facts/colours.js';
import { type Message, messagesOf } from '../../facts/messages.js';
import { isCovered } from '../../facts/paint.js';
import { passagesOf, readableRunsIn } from '../../facts/passages.js';
import { areAlike } from '../../facts/weight.js';
import { defineCheck, fail, INAPPLICABLE } from '../check.js';

/** Unmarked text in the colour of this share of the page's passages is simply in the page's colour. */
const THEME_SHARE = 0.5;
const MIN_THEME_PASSAGES = 4;

function isInThemeColour({ node, shown }: Message): boolean {
  if (shown?.property !== 'color') return false;
  const passages = passagesOf(node.page);
  const alike = passages.filter(({ runs }) => areAlike(textColourOf(runs[0].node), shown.colour));
  return alike.length >= Math.max(MIN_THEME_PASSAGES, THEME_SHARE * passages.length);
}

/** A tile such as "12 / Failed jobs" is coloured to match its neighbours, and reports no event. */
const isFigure = ({ node }: Message): boolean =>
  readableRunsIn(node).some(({ text }) => /^[^\p{L}]*\d[^\p{L}]*$/u.test(text));

export const mismatchedTone = defineCheck({
  id: 'mismatched-tone',
  title: 'A message’s colour says the opposite of its words',
  category: 'state',
  severity: 'high',
  why: 'People read the colour first. They walk away from a failure in green, and redo a success in red.',
  fix: 'Choose the message’s style from the outcome: the error style for a failure, the success style for a success.',
  needs: ['page'],

  *run({ page }) {
    const messages = messagesOf(page);
    if (messages.length === 0) yield INAPPLICABLE;

    for (const message of messages) {
      const { node, text, said, shown, isDeclared } = message;
      if (!said || !shown || shown.tone === said || shown.tone === 'warning' || isCovered(node)) continue;
      if (!isDeclared && (isFigure(message) || isInThemeColour(message))) continue;
      const [news, hue] = said === 'error' ? ['a failure', 'green'] : ['a success', 'red'];
      const colour = toHex(shown.colour);
      yield fail(node, {
        summary: `${quote(text)} reports ${news}, but is shown in ${hue} (${colour}).`,
        measured: { says: said, looks: shown.tone, colour },
        suspects: [{ node: shown.node, properties: [shown.property] }],
        rule: said === 'success' ? { severity: 'medium' } : {},
      });
    }
  },
});
