import { quote } from '../../../core/text.js';
import { isPerceived } from '../../../facts/fields.js';
import { familiesOf, isCode, isIconFamily } from '../../../facts/lettering.js';
import { isText, type PageNode } from '../../../facts/page.js';
import { hasAuthoredName } from '../../../facts/roles.js';
import { textRunsOf } from '../../../facts/text.js';
import { controlAround } from '../../around.js';
import { defineCheck, fail } from '../../check.js';

const WORD = /\p{L}{3}/u;

/** Words that come from an attribute, or that the element also says itself, are in the document after all. */
function isInDocument(element: PageNode, words: string): boolean {
  const own = [
    ...Object.entries(element.attrs).flatMap(([name, value]) =>
      /^(data-|title|aria-|alt|href|placeholder)/.test(name) ? value : [],
    ),
    ...element.children.filter(isText).map(({ text }) => text),
  ];
  return own.some((value = '') => {
    const text = value.trim().toLowerCase();
    return WORD.test(text) && (words.includes(text) || text.includes(words));
  });
}

export const generatedText = defineCheck({
  id: 'generated-text',
  title: 'Words exist only in a style sheet',
  category: 'accessibility',
  severity: 'low',
  wcag: ['1.3.1'],
  why: 'Text from ::before and ::after is lost in reader views and with a person’s own styles, and is not translated.',
  fix: 'Put the words in the HTML, and keep generated content for decoration.',
  needs: ['page'],

  *run({ page }) {
    for (const { node, element, text } of textRunsOf(page)) {
      if (!/^::(before|after)$/.test(node.tag) || !WORD.test(text) || !isPerceived(node)) continue;
      if (isIconFamily(familiesOf(node)[0]) || isCode(node) || hasAuthoredName(element)) continue;
      // The state of a switch, and the name of a column in a stacked table, repeat what the markup says.
      if (/^(label|td|th)$/.test(element.tag) || controlAround(node)?.tag === 'input' || /\d/.test(text))
        continue;
      if (isInDocument(element, text.trim().toLowerCase())) continue;
      yield fail(element, { summary: `${quote(text)} is the content of its ${node.tag}.` });
    }
  },
});
