import { groupBy } from '../../core/collections.js';
import { compareText, quote } from '../../core/text.js';
import { familiesOf, visibleRunsOf } from '../../facts/lettering.js';
import { defineCheck, fail, requestSymptom, undecided } from '../check.js';
import { fileNameOf, withheld } from '../requests.js';
import { fontSymptom, lostFamiliesOf } from './web-fonts.js';

export const failedFont = defineCheck({
  id: 'failed-font',
  title: 'A web font failed to load',
  category: 'typography',
  severity: 'medium',
  why: 'Text falls back to another typeface, and icons that the font holds turn into boxes, words or gaps.',
  fix: 'Correct the address in the `@font-face` rule, or restore the file and let the page’s origin read it.',
  needs: ['page', 'network', 'console'],

  *run(input) {
    for (const [root, runs] of groupBy(visibleRunsOf(input.page), ({ node }) => node.root)) {
      for (const { family, troubles } of lostFamiliesOf(root, input)) {
        const users = runs.filter(({ node }) =>
          familiesOf(node).some((name) => name.toLowerCase() === family.toLowerCase()),
        );
        const [largest] = users.sort((a, b) => b.fontSizePx - a.fontSizePx);
        if (!largest) continue;
        // Requests end in any order, and the finding must not depend on it.
        const [{ url, reason }] = troubles.sort((a, b) => compareText(a.url, b.url));
        if (!reason || troubles.some((trouble) => !trouble.reason)) {
          yield undecided(largest.node, withheld('A web font'));
          continue;
        }
        yield fail(largest.node, {
          // The text shows the fault, but the font names it, so that it is one finding for a whole site.
          locator: `font ${quote(family)}`,
          summary: `${fileNameOf(url)} did not load (${reason}), so text goes without ${quote(family)}.`,
          measured: { family, error: reason },
          suspects: [{ node: largest.element, properties: ['font-family'] }],
          explains: [fontSymptom(family), ...troubles.map((trouble) => requestSymptom(trouble.url))],
        });
      }
    }
  },
});
