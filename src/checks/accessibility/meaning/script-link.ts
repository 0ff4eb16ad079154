import { quote } from '../../../core/text.js';
import { defineCheck, fail } from '../../check.js';
import { linksOf, regionOf } from './reading.js';

export const scriptLink = defineCheck({
  id: 'script-link',
  title: 'A link runs a script instead of leading somewhere',
  category: 'accessibility',
  severity: 'low',
  wcag: ['4.1.2'],
  why: 'It is announced as a link but acts as a button: Space does not press it, and it cannot be opened in a tab.',
  fix: 'Use a <button> for an action, and a real address for a link.',
  needs: ['page'],

  *run({ page }) {
    for (const link of linksOf(page)) {
      const { href = '' } = link.attrs;
      // A bookmarklet is a script that is meant to be dragged away.
      if (!/^\s*javascript:/i.test(href) || link.attrs.draggable === 'true') continue;
      yield fail(link, { summary: `Its address is ${quote(href, 40)}.`, locator: regionOf(link) });
    }
  },
});
