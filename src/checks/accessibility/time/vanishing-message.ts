import { quote } from '../../../core/text.js';
import { toneOfWords } from '../../../facts/messages.js';
import { nameOf, textOf } from '../../../facts/names.js';
import { descendantsOf } from '../../../facts/page.js';
import { isControl } from '../../../facts/roles.js';
import { isReadable } from '../../../facts/text.js';
import { defineCheck, fail } from '../../check.js';
import { CLOSES } from '../../layout/words.js';
import { subjectsOf } from './motions.js';

export const vanishingMessage = defineCheck({
  id: 'vanishing-message',
  title: 'A message goes away by itself',
  category: 'accessibility',
  severity: 'medium',
  wcag: ['2.2.1'],
  why: 'People who read slowly, or see only a magnified part of the screen, miss it.',
  fix: 'Keep the message until it is dismissed, or show the same in a place that stays.',
  needs: ['page'],
  probes: true,

  *run({ page, ask }) {
    const vanished = ask('watch', subjectsOf(page))?.vanished ?? [];
    for (const node of vanished.flatMap((index) => page.nodes[index] ?? [])) {
      const text = textOf(node);
      const offersAction = descendantsOf(node).some(
        (part) => isControl(part) && isReadable(nameOf(part)) && !CLOSES.test(nameOf(part)),
      );
      const isNeeded = offersAction || /error|warning/.test(toneOfWords(text) ?? '');
      yield fail(node, {
        summary: `${quote(text)} disappears within seconds, with nobody touching the page.`,
        // WCAG excuses a notice of something that can also be found out in another way.
        rule: isNeeded ? undefined : { severity: 'low', wcag: [] },
      });
    }
  },
});
