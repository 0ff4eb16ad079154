// What a page says after an action that it did not say before.
import type { Interaction } from '../../core/interaction.js';
import { textColourOf } from '../../facts/colours.js';
import { type Message, messagesOf, toneOfColour, toneOfWords } from '../../facts/messages.js';
import type { Page } from '../../facts/page.js';
import { shownTextOf } from '../../facts/passages.js';
import { controlAround } from '../../facts/targets/controls.js';
import { type TextRun, wordRunsOf } from '../../facts/text.js';
import { isColourful } from '../../facts/weight.js';
import { REGRETTING } from '../../facts/words/flow.js';

/** Those of `now` that `then` has fewer of. */
export function added<T>(then: readonly T[], now: readonly T[], keyOf: (item: T) => string): T[] {
  const counts = new Map<string, number>();
  for (const key of then.map(keyOf)) counts.set(key, (counts.get(key) ?? 0) + 1);
  return now.filter((item) => {
    const left = counts.get(keyOf(item)) ?? 0;
    counts.set(keyOf(item), left - 1);
    return left <= 0;
  });
}

export const newRunsOf = (before: Page, page: Page): TextRun[] =>
  added(wordRunsOf(before), wordRunsOf(page), ({ text }) => text.trim());

export const newMessagesOf = (before: Page, page: Page): Message[] =>
  added(messagesOf(before), messagesOf(page), ({ text }) => text);

export const isError = ({ said, shown }: Message): boolean => (said ?? shown?.tone) === 'error';

export const tellsOfTrouble = (text: string): boolean =>
  toneOfWords(text) === 'error' || REGRETTING.has(text);

/** Red words outside a control, whatever they say. */
function isRed({ node }: TextRun): boolean {
  const colour = textColourOf(node);
  return !controlAround(node) && isColourful(colour) && toneOfColour(colour) === 'error';
}

/** The new text that says, by its words or its colour, that something went wrong. */
export const newTroublesOf = (before: Page, page: Page): TextRun[] =>
  newRunsOf(before, page).filter((run) => tellsOfTrouble(shownTextOf(run.element)) || isRed(run));

/** What was said that the page no longer shows. */
export const passingWordsOf = ({ dialogs, glimpses }: Interaction): string[] => [
  ...dialogs,
  ...glimpses.map(({ text }) => text),
];
