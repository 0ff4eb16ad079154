import { groupBy } from '../../../core/collections.js';
import { contains } from '../../../core/geometry.js';
import { labelOf, textOf } from '../../../facts/names.js';
import { defineCheck, fail, INAPPLICABLE } from '../../check.js';
import { andTheRest, unlessWhole, walkOf } from './stops.js';

export const focusObscured = defineCheck({
  id: 'focus-obscured',
  title: 'A fixed or sticky element hides the control that has the focus',
  category: 'accessibility',
  severity: 'medium',
  wcag: ['2.4.11'],
  why: 'People who use a keyboard lose sight of the focus while it is underneath.',
  fix: 'Set scroll-padding on the page to the size of the bar. If it is a dialog or a drawer, keep the focus inside it.',
  needs: ['page'],
  probes: true,

  *run({ page, ask }) {
    const walk = walkOf(page, ask);
    if (!walk) return yield INAPPLICABLE;
    // Which stops end up underneath depends on the window. The bar is the cause.
    for (const [index, hidden] of groupBy(walk.covered, ({ cover }) => cover)) {
      const [{ node, key, picture }] = hidden;
      const [bar, el] = [page.nodes[index], page.nodes[node]];
      // A veil over the whole page, with nothing on it, is a page that has not loaded.
      if (!bar?.box || (contains(bar.box, page.viewport, 1) && textOf(bar) === '')) continue;
      yield fail(bar, {
        ...picture,
        summary: `After ${key}, ${el ? labelOf(el) : 'a control'} has the focus and lies wholly under ${labelOf(bar)}.${andTheRest(hidden)}`,
        measured: { stops: hidden.length, key },
        magnitude: hidden.length,
      });
    }
    yield* unlessWhole(walk);
  },
});
