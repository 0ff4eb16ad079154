// What to offer someone whose target is missing or ambiguous.
import { editDistance, quote } from '../../core/text.js';
import { labelOf, nameOf, textOf } from '../names.js';
import { ancestorsOf, type Page, type PageNode } from '../page.js';
import { selectorOf } from '../selector.js';
import { wordRunsOf } from '../text.js';
import { isVisible } from '../visibility.js';
import { controlAround, controlsOf, faceOf } from './controls.js';
import { type Purpose, suits } from './find.js';

const MAX_CANDIDATES = 5;
const COMPARED_LENGTH = 60;
const CONTEXT_LENGTH = 40;
/** On a scale from 0, the same words, to 1, nothing in common. */
const WRONG_KIND_DISTANCE = 0.3;
const SHARED_WORD_NEARNESS = 0.3;

function distanceOf(wanted: string, found: string): number {
  const [a = '', b = ''] = [wanted, found].map((text) => text.toLowerCase().slice(0, COMPARED_LENGTH));
  const sharesWord = a.match(/\p{L}{3,}/gu)?.some((word) => b.includes(word));
  return editDistance(a, b) / Math.max(a.length, b.length, 1) - (sharesWord ? SHARED_WORD_NEARNESS : 0);
}

/** The descriptions of the few things whose words are most like `wanted`. */
export function nearestOf(
  wanted: string,
  things: readonly { words: string; description: string; handicap?: number }[],
): string[] {
  const ranked = things
    .map(({ words, description, handicap = 0 }) => ({
      description,
      distance: distanceOf(wanted, words) + handicap,
    }))
    .sort((a, b) => a.distance - b.distance);
  return [...new Set(ranked.map(({ description }) => description))].slice(0, MAX_CANDIDATES);
}

/** Without a purpose, a text is as good as a control. */
export function nearestTargets(page: Page, wanted: string, purpose?: Purpose): string[] {
  const handicapOf = (el: PageNode) => (!purpose || suits(el, purpose) ? 0 : WRONG_KIND_DISTANCE);
  const controls = controlsOf(page)
    .filter(faceOf)
    .map((el) => ({ words: nameOf(el), description: labelOf(el), handicap: handicapOf(el) }));
  const texts = wordRunsOf(page)
    .filter(({ node }) => isVisible(node) && !controlAround(node))
    .map(({ text, element }) => ({
      words: text.trim(),
      description: `text ${quote(text)}`,
      handicap: handicapOf(element),
    }));
  return nearestOf(wanted, [...controls, ...texts]);
}

/** Tells like things apart, by the words around each and by a target that names it alone. */
export function describeRivals(rivals: readonly PageNode[]): string[] {
  return rivals.slice(0, MAX_CANDIDATES).map((el) => {
    const around = ancestorsOf(el).find((holder) => textOf(holder) !== textOf(el));
    const context = around ? ` in ${quote(textOf(around), CONTEXT_LENGTH)}` : '';
    return `${labelOf(el)}${context} (css=${selectorOf(el).selector})`;
  });
}
