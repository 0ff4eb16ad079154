import { quote } from '../../../core/text.js';
import { defineCheck, fail } from '../../check.js';
import { readingOf } from './reading.js';

const ACT = '(?:click|press|tap|select|choose|use|hit)(?: on)? the';
const CONTROL = '(?:button|link|icon|arrow|box|circle)s?';
const COLOUR = '(?:red|green|blue|orange|yellow|purple|gr[ae]y)';
/** The sentence ends, or goes on to its purpose, without naming the control. */
const UNNAMED = '(?=[.!;]|$| (?:to|if|when|for) )';

const WAYS = [
  { by: 'colour', wcag: ['1.3.3', '1.4.1'], pattern: `${ACT} ${COLOUR} ${CONTROL}${UNNAMED}` },
  {
    by: 'shape',
    wcag: ['1.3.3'],
    pattern: `${ACT} (?:round|square|circular|triangular|big|large|small) ${CONTROL}${UNNAMED}`,
  },
  { by: 'place', wcag: ['1.3.3'], pattern: `${ACT} ${CONTROL} (?:on|to|at) the (?:left|right)${UNNAMED}` },
  {
    by: 'colour',
    wcag: ['1.4.1'],
    pattern: `(?:fields|items|rows|names|dates|entries|those|ones)(?: are)?(?: shown| marked| highlighted)? in ${COLOUR}(?=[.!;]|$| (?:are|is|have|need|must) )`,
  },
  {
    by: 'colour',
    wcag: ['1.4.1'],
    pattern: `the ${COLOUR} (?:ones|fields|items|rows|names|dates|entries) (?:are|have|need|must)\\b`,
  },
].map(({ pattern, ...way }) => ({ ...way, pattern: new RegExp(`\\b${pattern}`, 'i') }));

export const sensoryInstruction = defineCheck({
  id: 'sensory-instruction',
  title: 'An instruction points at something by its colour, shape or place alone',
  category: 'accessibility',
  severity: 'low',
  wcag: ['1.3.3', '1.4.1'],
  why: 'People who do not see the page, or its colours, cannot tell what is meant. Only English text is read.',
  fix: 'Name the thing too, as in "the green Save button".',
  needs: ['page'],

  *run({ page }) {
    for (const { block, text } of readingOf(page)) {
      for (const { by, wcag, pattern } of WAYS) {
        const [words] = pattern.exec(text) ?? [];
        if (words) yield fail(block, { summary: `${quote(words)} goes by ${by} alone.`, rule: { wcag } });
      }
    }
  },
});
