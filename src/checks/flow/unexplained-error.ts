import { quote } from '../../core/text.js';
import { isInside } from '../../facts/page.js';
import { BARE_FAILURE } from '../../facts/words/flow.js';
import { defineCheck, fail, INAPPLICABLE } from '../check.js';
import { actedOn, isAct } from './acts.js';
import { isError, newMessagesOf, newRunsOf, tellsOfTrouble } from './news.js';

/** What a runtime or a library says to a programmer. */
const PROGRAMMERS_WORDS =
  /\b(Type|Syntax|Reference|Range|Axios|Network)Error\b|\b\w+Exception\b|failed to fetch|unexpected (token|end of JSON)|failed with status code|\b(ERR_[A-Z_]+|ECONN[A-Z]+|SQLSTATE)\b|cannot read propert/i;
const CODE = /\b(0x[\da-f]+|[A-Z]{0,3}[-_]?\d{2,}|[A-Z]+(_[A-Z\d]+)+)\b/g;

/** Whether a text gives neither a cause nor a way on. */
function saysNothing(text: string): boolean {
  const clauses = text.split(/[.!:,()。\n]|\s[-–—]\s/).filter((clause) => /[\p{L}\p{N}]/u.test(clause));
  const isEmpty = (clause: string) => {
    const words = clause.replace(CODE, '').trim();
    return PROGRAMMERS_WORDS.test(clause) || !/\p{L}/u.test(words) || BARE_FAILURE.is(words);
  };
  return clauses.every(isEmpty);
}

export const unexplainedError = defineCheck({
  id: 'unexplained-error',
  title: 'An error says neither what went wrong nor what to do',
  category: 'flow',
  severity: 'medium',
  why: 'People cannot tell whether to correct something, try again or give up.',
  fix: 'Say in plain words what failed, and what people can do next.',
  needs: ['before', 'page', 'interaction'],

  *run({ before, page, interaction, step }) {
    const errors = newMessagesOf(before, page).filter(isError);
    const toasts = interaction.glimpses.flatMap(({ text, isToast }) => (isToast ? text : []));
    const passing = [...interaction.dialogs, ...toasts];
    const [error, words] = [errors[0], errors[0]?.text ?? passing.find(tellsOfTrouble)];
    if (!isAct(step) || words === undefined) return yield INAPPLICABLE;
    // Anything else that came with the error, such as a line below it or a "Try again" button, may explain it.
    const said = newRunsOf(before, page).filter(
      ({ node }) =>
        interaction.navigation === undefined ||
        errors.some((message) => isInside(node, message.node.parent ?? message.node)),
    );
    const texts = [...said.map(({ text }) => text), ...passing].filter(
      (text) => !/^\s*(ok|close|dismiss)\s*$/i.test(text),
    );
    if (!texts.every(saysNothing)) return;
    yield fail(error?.node ?? actedOn(before, step, interaction), {
      summary: `The error says only ${quote(words, 120)}.`,
    });
  },
});
