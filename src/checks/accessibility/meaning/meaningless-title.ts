import { quote } from '../../../core/text.js';
import { DEFAULT_TITLE } from '../../../facts/words/meaning.js';
import { defineCheck, fail } from '../../check.js';

const FILE_NAME = /^[\w./-]+\.(html?|php|aspx?|jsp)$/i;

export const meaninglessTitle = defineCheck({
  id: 'meaningless-title',
  title: 'The page’s title says nothing about it',
  category: 'accessibility',
  severity: 'medium',
  wcag: ['2.4.2'],
  why: 'The title is the first thing that a screen reader says, and names the tab, the bookmark and the search result.',
  fix: 'Put the page’s topic in <title>, followed by the name of the site.',
  needs: ['page'],

  *run({ page }) {
    const title = page.snapshot.title.trim();
    // A page without the element has its address for a title, and axe reports it.
    if (!page.elements.some(({ tag, parent }) => tag === 'title' && parent?.tag === 'head')) return;
    if (FILE_NAME.test(title) || DEFAULT_TITLE.is(title.replace(/[- ]\d$/, '')))
      yield fail('page', { summary: `Its title is ${quote(title)}.` });
  },
});
