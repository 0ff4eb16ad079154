import { groupBy, memoise } from '../../core/collections.js';
import { quote } from '../../core/text.js';
import { captionOf } from '../../facts/actions.js';
import { nearest } from '../../facts/dom.js';
import { childElementsOf, descendantsOf, type Page, type PageNode } from '../../facts/page.js';
import { isCovered } from '../../facts/paint.js';
import { isCode, joinRuns, passagesOf, shownTextOf } from '../../facts/passages.js';
import { tableAround } from '../../facts/repeats.js';
import { isChoice, isField, roleOf } from '../../facts/roles.js';
import { isMasked, visibleElementsOf } from '../../facts/visibility.js';
import { REFERENCE_HEADING } from '../../facts/words/programming.js';
import { cellAround } from '../around.js';
import { defineCheck, fail } from '../check.js';
import { type Leak, leakIn, MAY_LEAK } from './leaks.js';

/** A page with this many passages that show code is about programming. */
const MIN_CODE_PASSAGES = 4;
const NAMES: Record<Leak['kind'], string> = {
  value: 'a raw program value',
  placeholder: 'a placeholder that was not filled in',
  key: 'a translation key',
};

interface Sample {
  element: PageNode;
  piece: string;
  passage: string;
}

const captionAround = nearest(
  (el) =>
    el.tag === 'label' || /^(button|heading|tab|menuitem|columnheader|navigation)$/.test(roleOf(el) ?? ''),
);
const editorAround = nearest((el) => (el.attrs.contenteditable ?? 'false') !== 'false');

const isAboutCode = memoise(
  (page: Page): boolean =>
    passagesOf(page).filter(({ runs }) => runs.some(({ node }) => isCode(node))).length >= MIN_CODE_PASSAGES,
);

const headersOf = memoise((table: PageNode) =>
  descendantsOf(table).filter((el) => roleOf(el) === 'columnheader'),
);

/** Under "Default" or "Type", `null` is the very thing that the table has to say. */
function isInReferenceColumn(el: PageNode): boolean {
  const [cell, table] = [cellAround(el), tableAround(el)];
  if (!cell?.parent || !table) return false;
  const header = headersOf(table)[childElementsOf(cell.parent).indexOf(cell)];
  return header !== undefined && REFERENCE_HEADING.is(shownTextOf(header));
}

function* textSamplesOf(page: Page): Generator<Sample> {
  for (const { runs, text } of passagesOf(page)) {
    for (const [element, own] of groupBy(runs, (run) => run.element)) {
      const piece = joinRuns(own);
      if (MAY_LEAK.test(piece) && !editorAround(element)) yield { element, piece, passage: text };
    }
  }
}

function* fieldSamplesOf(page: Page): Generator<Sample> {
  for (const element of visibleElementsOf(page)) {
    const isInputButton = element.tag === 'input' && roleOf(element) === 'button';
    if (!(isInputButton || isField(element)) || isChoice(element) || isMasked(element)) continue;
    const piece = isInputButton ? captionOf(element) : (element.value || element.attrs.placeholder)?.trim();
    if (piece && MAY_LEAK.test(piece)) yield { element, piece, passage: piece };
  }
}

/** People type templates and dotted names into fields, and placeholders show them how. */
function mayBeTyped({ element, piece }: Sample, { kind, token }: Leak): boolean {
  if (!isField(element) || element.tag === 'select') return false;
  return kind === 'key' ? Boolean(element.value) : kind === 'placeholder' && token !== piece;
}

export const leakedValue = defineCheck({
  id: 'leaked-value',
  title: 'A raw value, placeholder or translation key shows in the text',
  category: 'state',
  severity: 'high',
  why: 'People get program notation in place of the name, amount or label that they need.',
  fix: 'Supply the missing value or translation, and show a fallback for when there is none.',
  needs: ['page'],

  *run({ page }) {
    for (const sample of [...textSamplesOf(page), ...fieldSamplesOf(page)]) {
      const { element, piece, passage } = sample;
      const leak = leakIn(piece, passage, element.tag === 'input' || captionAround(element) !== undefined);
      if (!leak || mayBeTyped(sample, leak) || isCovered(element)) continue;
      const mayBeMeant = isCode(element) || isAboutCode(page) || isInReferenceColumn(element);
      if (leak.isCertain ? isCode(element) && isAboutCode(page) : mayBeMeant) continue;
      const within = passage === leak.token ? '' : `, in ${quote(passage)}`;
      yield fail(element, {
        summary: `${quote(leak.token)} is ${NAMES[leak.kind]}${within}.`,
        measured: { leaked: leak.token, kind: leak.kind },
        rule: leak.kind === 'value' ? {} : { severity: 'medium' },
      });
    }
  },
});
