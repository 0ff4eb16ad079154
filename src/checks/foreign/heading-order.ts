import { groupBy } from '../../core/collections.js';
import { quote } from '../../core/text.js';
import { ariaAncestorsOf, ariaRegionOf, ariaTextOf } from '../../facts/aria-names.js';
import { fail, INAPPLICABLE } from '../check.js';
import type { ForeignCheck } from './recording.js';

export const headingOrder: ForeignCheck = {
  id: 'trace-heading-order',
  title: 'A heading skips a level',
  category: 'accessibility',
  severity: 'low',
  why: 'People who move through a page by its headings take the gap for a section that they missed.',
  fix: 'Use the next level down, and set the size with CSS.',

  *judge({ tree }) {
    if (!tree) return yield INAPPLICABLE;
    const headings = tree.nodes.filter(({ role, states }) => role === 'heading' && Number(states.level) > 0);
    // A dialog or a frame has an outline of its own.
    const outlines = groupBy(headings, (node) =>
      ariaAncestorsOf(node).find(({ role }) => /^((alert)?dialog|iframe)$/.test(role)),
    );
    for (const outline of outlines.values()) {
      for (const [place, heading] of outline.entries()) {
        const previous = outline[place - 1];
        const [level, previousLevel] = [Number(heading.states.level), Number(previous?.states.level)];
        if (!previous || level <= previousLevel + 1) continue;
        const own = `heading ${quote(ariaTextOf(heading), 40)}`;
        yield fail(
          { locator: [ariaRegionOf(heading), own].filter(Boolean).join(' > ') },
          {
            summary: `The ${own} is of level ${level}, and follows ${quote(ariaTextOf(previous), 40)} of level ${previousLevel}.`,
            measured: { level, previousLevel },
          },
        );
      }
    }
  },
};
