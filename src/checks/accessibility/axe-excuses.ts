// The kinds of element that an axe rule reports although WCAG, as the ACT rules read it, lets them pass.
import { memoise } from '../../core/collections.js';
import { nameOf, textOf } from '../../facts/names.js';
import { isInside, type Page, type PageNode } from '../../facts/page.js';
import { shownTextOf } from '../../facts/passages.js';
import { isChoice, isField } from '../../facts/roles.js';
import { isReadable } from '../../facts/text.js';
import { isVisible } from '../../facts/visibility.js';
import { inertAround } from '../around.js';

const NATIVE_CHOICE_PX = 13;

const modalsOf = memoise((page: Page) => page.elements.filter(({ flags }) => flags.includes('modal')));

/** All that an inert frame holds is inert too. */
function isInert(el: PageNode): boolean {
  const modals = modalsOf(el.page).filter(({ root }) => root === el.root);
  const isBehindModal = modals.length > 0 && !modals.some((modal) => isInside(el, modal));
  const frame = el.root.parent;
  return isBehindModal || inertAround(el) !== undefined || (frame !== undefined && isInert(frame));
}

/** A row of dashes or stars says nothing in any language, so it is decoration. */
function isOrnament(el: PageNode): boolean {
  const text = textOf(el);
  return !isField(el) && !isReadable(text) && text.length > 2;
}

/** A word that is cut short keeps its full stop or ellipsis. Asides in brackets are not spoken. */
const wordsOf = (text: string): string[] =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\([^()]*\)/g, ' ')
    .match(/\p{L}+\.+(?![\p{L}\p{N}])|[\p{L}\p{M}\p{N}]+/gu) ?? [];

/** "Ave." for "avenue", or "Dr." for "doctor". */
function standsFor(shown: string, spoken = ''): boolean {
  if (!shown.endsWith('.')) return shown === spoken.replace(/\.+$/, '');
  return new RegExp(`^${Array.from(shown.replace(/\.+$/, '')).slice(0, 12).join('.*?')}`, 'u').test(
    spoken.slice(0, 24),
  );
}

function saysItsLabel(el: PageNode): boolean {
  const [shown, whole, name] = [shownTextOf(el), textOf(el), nameOf(el)];
  // The whole text has the true spaces between words, but may hold words that are not on show.
  const label = shown.replaceAll(' ', '') === whole.replaceAll(' ', '') ? whole : shown;
  // A symbol, or a lone letter such as the X of a close button, is a picture.
  if (!isReadable(label) || /^[a-z]$/i.test(label)) return true;
  const spellings = [
    (text: string) => text,
    (text: string) => text.replace(/(?<=\p{L})[-‐‑\u00ad](?=\p{L})/gu, ''),
  ];
  return spellings.some((spell) => {
    const [seen, spoken] = [wordsOf(spell(label)), wordsOf(spell(name))];
    return spoken.some((_, start) => seen.every((word, place) => standsFor(word, spoken[start + place])));
  });
}

/** The browser's own checkbox or radio button is exempt, and a field that is folded away is no target yet. */
function isExemptTarget(el: PageNode): boolean {
  const isNative = el.tag === 'input' && isChoice(el) && el.box?.w === NATIVE_CHOICE_PX;
  return isNative || !isVisible(el);
}

const EXCUSES = new Map<string, (el: PageNode) => boolean>([
  // Behind a modal there are no blocks to skip.
  ['bypass', isInert],
  ['color-contrast', isOrnament],
  ['frame-focusable-content', isInert],
  ['label-content-name-mismatch', saysItsLabel],
  ['scrollable-region-focusable', isInert],
  ['target-size', isExemptTarget],
]);

export const isExcused = (ruleId: string, el: PageNode | undefined): boolean =>
  el !== undefined && (EXCUSES.get(ruleId)?.(el) ?? false);
