import { quote } from '../../../core/text.js';
import { isPerceived } from '../../../facts/fields.js';
import { isFrame } from '../../../facts/page.js';
import { DEFAULT_TITLE } from '../../../facts/words/meaning.js';
import { defineCheck, fail } from '../../check.js';

const FILE_NAME = /^[\w./-]+\.(html?|php|aspx?|jsp)$/i;

const FRAME_FILLER = /^(i?frame|embed(ded content)?|content|https?:\/\/\S+)$/i;

function saysNothing(title: string, filler?: RegExp): boolean {
  const words = title.replace(/[- ]\d$/, '');
  return FILE_NAME.test(title) || DEFAULT_TITLE.is(words) || Boolean(filler?.test(words));
}

export const meaninglessTitle = defineCheck({
  id: 'meaningless-title',
  title: 'The title of a page or frame says nothing about it',
  category: 'accessibility',
  severity: 'medium',
  wcag: ['2.4.2', '4.1.2'],
  why: 'The title is the first thing that a screen reader says, and names the tab, the bookmark and the search result.',
  fix: 'Put the page’s topic in <title>, followed by the name of the site.',
  needs: ['page'],

  *run({ page }) {
    for (const frame of page.elements.filter(isFrame)) {
      const name = (frame.attrs['aria-label'] ?? frame.attrs.title ?? '').trim();
      if (name && saysNothing(name, FRAME_FILLER) && isPerceived(frame))
        yield fail(frame, { summary: `Its title is ${quote(name)}.`, rule: { wcag: ['4.1.2'] } });
    }
    const title = page.snapshot.title.trim();
    // A page without the element has its address for a title, and axe reports it.
    if (!page.elements.some(({ tag, parent }) => tag === 'title' && parent?.tag === 'head')) return;
    if (saysNothing(title))
      yield fail('page', { summary: `Its title is ${quote(title)}.`, rule: { wcag: ['2.4.2'] } });
  },
});
