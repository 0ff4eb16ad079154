import { groupBy } from '../../../core/collections.js';
import { quote } from '../../../core/text.js';
import { nearest } from '../../../facts/dom.js';
import {
  declaredLanguageOf,
  declarerOf,
  MAX_READ_LENGTH,
  otherLanguageOf,
} from '../../../facts/languages.js';
import { isInside, type Page, type PageNode } from '../../../facts/page.js';
import { isCode, joinRuns } from '../../../facts/passages.js';
import { defineCheck, fail } from '../../check.js';
import { regionOf } from '../../groups.js';
import { readingOf } from './reading.js';

/** Of the characters under one `lang`. Above it, the attribute is wrong and not the passages. */
const MOST = 0.5;

interface Piece {
  node: PageNode;
  declarer: PageNode | undefined;
  text: string;
  /** Such as "in French", where that is not what is declared. */
  actual: string | undefined;
}

const untranslatedAround = nearest(({ attrs }) => attrs.translate === 'no');

function piecesOf(page: Page): Piece[] {
  return readingOf(page).flatMap(({ block, runs }) => {
    const worded = runs.filter(({ node }) => !isCode(node) && !untranslatedAround(node));
    return [...groupBy(worded, ({ node }) => declarerOf(node))].flatMap(([declarer, own]): Piece[] => {
      const declared = declaredLanguageOf(own[0].node);
      const pieceOf = (node: PageNode, text: string) => ({
        node,
        declarer,
        text,
        actual: declared && otherLanguageOf(text, declared),
      });
      const whole = pieceOf(declarer && isInside(declarer, block) ? declarer : block, joinRuns(own));
      // A quotation in an element of its own may be outweighed by the sentence around it.
      return whole.actual || own.length === 1
        ? [whole]
        : own.map(({ element, text }) => pieceOf(element, text));
    });
  });
}

const lengthOf = (pieces: Piece[]): number => pieces.reduce((sum, { text }) => sum + text.length, 0);

/** Pieces from all over, no more than is read of one text. */
function sampleOf(pieces: Piece[]): string {
  const stride = Math.ceil(lengthOf(pieces) / MAX_READ_LENGTH);
  return pieces.flatMap(({ text }, place) => (place % stride === 0 ? text : [])).join(' ');
}

export const wrongLanguage = defineCheck({
  id: 'wrong-language',
  title: 'Text is in another language than the one declared',
  category: 'accessibility',
  severity: 'medium',
  wcag: ['3.1.1', '3.1.2'],
  why: 'A screen reader speaks it with the sounds of the wrong language, or leaves it out.',
  fix: 'Set lang on <html> to the page’s main language, and on each passage that is in another.',
  needs: ['page'],

  *run({ page }) {
    for (const [declarer, pieces] of groupBy(piecesOf(page), (piece) => piece.declarer)) {
      const declared = declarer && declaredLanguageOf(declarer);
      if (!declarer || !declared) continue;
      const wrong = pieces.filter(({ actual }) => actual);
      const under = `under lang=${quote(declarer.attrs.lang ?? '')}`;
      // The labels of an app are each too short to tell, but not all together.
      const overall =
        lengthOf(wrong) > MOST * lengthOf(pieces)
          ? wrong[0]?.actual
          : otherLanguageOf(sampleOf(pieces), declared);
      if (overall) {
        yield fail(declarer, {
          summary: `Most of the text ${under} is ${overall}.`,
          rule: declarer === declarer.root ? { severity: 'high' } : { wcag: ['3.1.2'] },
        });
        continue;
      }
      for (const { node, text, actual } of wrong) {
        yield fail(node, {
          summary: `${quote(text, 40)} is ${actual}, ${under}.`,
          locator: regionOf(node),
          rule: { wcag: ['3.1.2'] },
        });
      }
    }
  },
});
