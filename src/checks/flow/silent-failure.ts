import type { Interaction } from '../../core/interaction.js';
import { quote } from '../../core/text.js';
import { messagesOf, toneOfWords } from '../../facts/messages.js';
import type { Page } from '../../facts/page.js';
import { takesText } from '../../facts/targets/controls.js';
import { countWords } from '../../facts/words/lexicon.js';
import { EMPTINESS } from '../../facts/words/messages.js';
import { saysWorking } from '../../facts/words/progress.js';
import { defineCheck, fail, INAPPLICABLE, requestSymptom, undecided } from '../check.js';
import { actedOn, describeCall, failedCallsOf, isAct } from './acts.js';
import { isError, newMessagesOf, newRunsOf, newTroublesOf, passingWordsOf, tellsOfTrouble } from './news.js';

/** Fewer words are a label or a figure, and no explanation. */
const SHORTEST_SENTENCE_WORDS = 4;

const countInvalid = ({ elements }: Page): number =>
  elements.filter(({ attrs }) => attrs['aria-invalid'] === 'true').length;

function ownsUp(before: Page, page: Page, interaction: Interaction): boolean {
  // A second try may bring the same message again.
  const isRepeated = interaction.response !== undefined && messagesOf(page).some(isError);
  return (
    isRepeated ||
    interaction.dialogs.some((text) => toneOfWords(text) !== 'success' && !text.trim().endsWith('?')) ||
    interaction.effects.includes('validation') ||
    countInvalid(page) > countInvalid(before) ||
    newTroublesOf(before, page).length > 0 ||
    newMessagesOf(before, page).some((message) => isError(message) || message.shown?.tone === 'warning') ||
    passingWordsOf(interaction).some(tellsOfTrouble)
  );
}

/** New text, other than what was typed and what says that there is nothing to show. */
function otherWordsOf(before: Page, page: Page, interaction: Interaction): string[] {
  const typed = before.elements.filter(takesText).map(({ value }) => value?.trim());
  const texts = [...newRunsOf(before, page), ...interaction.glimpses].map(({ text }) => text.trim());
  return texts.filter((text) => !typed.includes(text) && !saysWorking(text) && !EMPTINESS.has(text));
}

export const silentFailure = defineCheck({
  id: 'silent-failure',
  title: 'A request fails and the page does not say so',
  category: 'flow',
  severity: 'high',
  why: 'People believe that it worked, or wait for a result that will never come.',
  fix: 'Check the response, say what failed next to the action, and offer to try again.',
  needs: ['before', 'page', 'interaction'],

  *run({ before, page, interaction, step }) {
    const failed = isAct(step) ? failedCallsOf(interaction) : [];
    const call = failed.find(({ method }) => method !== 'GET') ?? failed[0];
    if (!call) return yield INAPPLICABLE;
    if (ownsUp(before, page, interaction)) return;
    const { status, method } = call;
    const words = otherWordsOf(before, page, interaction);
    const claim =
      method === 'GET'
        ? undefined
        : words.find((text) => toneOfWords(text) === 'success' || /^(saved|sent|done)\W*$/i.test(text));
    // A refusal is part of the design, and any new words, or a sign-in page, may be its explanation.
    const isRefusal = status !== undefined && status < 500;
    if (isRefusal && !claim && (words.length > 0 || interaction.navigation)) return;

    const subject = actedOn(before, step, interaction);
    if (!claim && words.some((text) => countWords(text) >= SHORTEST_SENTENCE_WORDS)) {
      return yield undecided(subject, 'A request failed, and the words that followed may or may not say so.');
    }
    const outcome = status === undefined ? 'got no answer' : `answered with status ${status}`;
    yield fail(subject, {
      summary: `${describeCall(call)} ${outcome}, and the page ${claim ? `says ${quote(claim)}` : 'does not say so'}.`,
      measured: status === undefined ? undefined : { status },
      explains: failed.map(({ url }) => requestSymptom(url)),
    });
  },
});
