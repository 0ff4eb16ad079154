// The text of a document that is not the data of a repeat, and so outlasts a change of data.
import { memoise } from '../core/collections.js';
import { countBefore, countInside, firstInside } from './dom.js';
import { isInside, isText, type PageNode } from './page.js';
import { holderOf, repeatItemOf } from './repeats.js';
import { isField } from './roles.js';
import { authoredNameOf, authoredTextOf, hasOwnText, headingsOf, runsOf, wordsOf } from './wording.js';

const proseOf = memoise((root: PageNode) => {
  const isProse = (node: PageNode) => node.root === root && !repeatItemOf(node);
  const runs = runsOf(root.page).filter(isProse);
  const headings = headingsOf(root.page).filter((el) => isProse(el) && authoredTextOf(el));
  return { runs, headings, texts: runs.filter(isText) };
});

/** The name; failing that the text of a paragraph, or the first heading or piece of text of a container. */
export const leadingTextOf = memoise((el: PageNode): string => {
  // The text of an option is left out of all the text around it.
  const name = authoredNameOf(el) || (el.tag === 'option' ? el.children.map(wordsOf).join(' ') : '');
  if (name || isField(el)) return name;
  if (hasOwnText(el) || el.tag === 'p') return authoredTextOf(el);
  const { headings, texts, runs } = proseOf(el.root);
  const heading = firstInside(headings, el);
  if (heading) return authoredTextOf(heading);
  const first = firstInside(texts, el) ?? firstInside(runs, el);
  return first ? wordsOf(first) : '';
});

/** The last heading before an element inside `section`. */
export function headingBefore(el: PageNode, section: PageNode): string {
  const { headings } = proseOf(el.root);
  const heading = headings[countBefore(headings, el.index) - 1];
  return heading && isInside(heading, section) ? authoredTextOf(heading) : '';
}

/** The words just before an element, or else just after it, within its parent or grandparent. */
export function textBeside(el: PageNode): string {
  const { texts } = proseOf(el.root);
  const parent = holderOf(el);
  const holder = [parent, parent && holderOf(parent)].find(
    (holder) => holder && countInside(texts, holder) > countInside(texts, el),
  );
  const beside = [texts[countBefore(texts, el.index) - 1], texts[countBefore(texts, el.last + 1)]].find(
    (text) => holder && text && isInside(text, holder) && /\p{L}/u.test(wordsOf(text)),
  );
  return beside ? wordsOf(beside) : '';
}
