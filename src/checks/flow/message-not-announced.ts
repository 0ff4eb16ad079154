import type { Interaction } from '../../core/interaction.js';
import { quote } from '../../core/text.js';
import { nearest } from '../../facts/dom.js';
import { type Message, toneOfWords } from '../../facts/messages.js';
import { overlayOf } from '../../facts/overlays.js';
import { areNested, descendantsOf, isInside, type Page, type PageNode } from '../../facts/page.js';
import { shownTextOf } from '../../facts/passages.js';
import { isField, roleOf } from '../../facts/roles.js';
import { controlAround, focusedOf, rowAround } from '../../facts/targets/controls.js';
import { countWords } from '../../facts/words/lexicon.js';
import { defineCheck, fail, INAPPLICABLE } from '../check.js';
import { actedOn, isActivation, isDisclosure, targetOf } from './acts.js';
import { newMessagesOf, newRunsOf } from './news.js';

/** With more new words around it, a message is part of new content, which people go on to read. */
const MAX_OTHER_WORDS = 8;

const MAX_PLAIN_WORDS = 12;

const isLive = (el: PageNode): boolean =>
  el.attrs['aria-live'] !== 'off' &&
  ('aria-live' in el.attrs || /^(alert|status|log|alertdialog)$/.test(roleOf(el) ?? ''));
const liveAround = nearest(isLive);

const isStatus = ({ node, said, shown, isDeclared }: Message): boolean =>
  said !== undefined || overlayOf(node)?.kind === 'toast' || (isDeclared && shown !== undefined);

/** Without a colour or a class, a new line that says how the action went is a message all the same. */
function plainMessagesOf(before: Page, page: Page): Message[] {
  return newRunsOf(before, page).flatMap(({ element: node }) => {
    const text = shownTextOf(node);
    const said = toneOfWords(text);
    const isContent = controlAround(node) ?? rowAround(node) ?? countWords(text) > MAX_PLAIN_WORDS;
    return said && !isContent ? { node, kind: 'line', isDeclared: false, text, said, shown: undefined } : [];
  });
}

/** A tab or a disclosure says that it has opened, and what it opens is no news. */
const reveals = (target: PageNode | undefined): boolean => target !== undefined && isDisclosure(target);

function isSpoken({ node }: Message, focused: PageNode | undefined): boolean {
  const parts = [node, ...descendantsOf(node)];
  if (liveAround(node) || parts.some(isLive) || overlayOf(node)?.kind === 'dialog') return true;
  // A control is read out with its own label.
  return focused !== undefined && isInside(focused, node);
}

/** Whether a field names the message as its own, so that it is read on the way back there. */
function describesField({ node }: Message): boolean {
  const ids = node.page.elements
    .filter((el) => el.attrs.id && areNested(el, node))
    .map(({ attrs }) => attrs.id);
  const isNamedBy = ({ attrs }: PageNode) =>
    `${attrs['aria-describedby']} ${attrs['aria-errormessage']}`.split(/\s+/).some((id) => ids.includes(id));
  return node.page.elements.some((el) => isField(el) && isNamedBy(el));
}

/** A move of the focus makes a screen reader speak, and takes the person to what has changed. */
function hasMovedFocus(page: Page, { focused, target }: Interaction): boolean {
  const now = focusedOf(page);
  return now !== undefined && now.index !== focused?.after && now.index !== target;
}

export const messageNotAnnounced = defineCheck({
  id: 'message-not-announced',
  title: 'A message is shown but not announced',
  category: 'accessibility',
  severity: 'medium',
  wcag: ['4.1.3'],
  why: 'People who use a screen reader never learn that the action worked or failed.',
  fix: 'Put the message in an element with role="status", or role="alert" for an error, or move the focus to it.',
  needs: ['before', 'page', 'interaction'],

  *run({ before, page, interaction, step }) {
    const { navigation, announcements, glimpses } = interaction;
    const target = targetOf(before, step);
    const isChoosing = /^(select|check|upload)$/.test(step.action.kind);
    if (!(isActivation(step) || isChoosing) || navigation || reveals(target)) return yield INAPPLICABLE;
    const marked = newMessagesOf(before, page).filter(isStatus);
    const messages = marked.length > 0 ? marked : plainMessagesOf(before, page);
    const toast = glimpses.find(({ isToast }) => isToast);
    if (messages.length === 0 && !toast) return yield INAPPLICABLE;
    if (announcements.length > 0 || hasMovedFocus(page, interaction)) return;
    const others = newRunsOf(before, page).filter(
      (run) => !messages.some(({ node }) => isInside(run.node, node)),
    );
    if (countWords(others.map(({ text }) => text).join(' ')) > MAX_OTHER_WORDS) return;
    if (messages.some((message) => isSpoken(message, focusedOf(page)))) return;

    // Leaving a field for the next one may bring up its error, which is not the result of this step.
    const isLeavingField =
      isChoosing || (step.action.kind === 'click' && target !== undefined && isField(target));
    const message = messages.find((candidate) => !(isLeavingField && describesField(candidate)));
    if (message) {
      yield fail(message.node, {
        summary: `${quote(message.text)} appeared outside any live region, and the focus did not move to it.`,
      });
    } else if (toast) {
      yield fail(actedOn(before, step, interaction), {
        summary: `${quote(toast.text)} came and went outside any live region.`,
      });
    }
  },
});
