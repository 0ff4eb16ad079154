import { uniqueBy } from '../../core/collections.js';
import { quote } from '../../core/text.js';
import { isCode, letteredRunsOf, originOf } from '../../facts/lettering.js';
import { isPageRoot } from '../../facts/page.js';
import { px } from '../../facts/style.js';
import type { TextRun } from '../../facts/text.js';
import { defineCheck, fail } from '../check.js';

/** From this size on, type is set tight on purpose. */
const DISPLAY_PX = 32;
/** In em. The tightest tracking in design systems is about -0.05, and in posters -0.08. */
const CRUSHED_EM = { text: -0.09, display: -0.115 };
/** In em. Capitals and short labels are spread on purpose, and stay readable for longer. */
const SCATTERED_EM = { sentence: 0.38, label: 0.75, capitals: 1.5 };
/** In em. A space is about a quarter wide. */
const JOINED_WORDS_EM = -0.22;
const SENTENCE_WORDS = 5;

type Property = 'letter-spacing' | 'word-spacing';

function spacingEm({ node, fontSizePx }: TextRun, property: Property): number {
  const value = node.style[property];
  return px(value) / (value.endsWith('%') ? 100 : fontSizePx);
}

function faultOf(run: TextRun): { property: Property; effect: string } | undefined {
  const letterEm = spacingEm(run, 'letter-spacing');
  const wordEm = spacingEm(run, 'word-spacing');
  if ((letterEm === 0 && wordEm === 0) || !/[\p{L}\p{N}]{3}/u.test(run.text)) return undefined;
  if (letterEm <= CRUSHED_EM[run.fontSizePx >= DISPLAY_PX ? 'display' : 'text']) {
    return { property: 'letter-spacing', effect: 'crushes the letters' };
  }
  // One word alone may be a code to type in, or a logo.
  const words = run.text.match(/\p{L}{2,}/gu)?.length ?? 0;
  if (words < 2) return undefined;
  const kind = !/\p{Ll}/u.test(run.text) ? 'capitals' : words >= SENTENCE_WORDS ? 'sentence' : 'label';
  if (letterEm >= SCATTERED_EM[kind]) return { property: 'letter-spacing', effect: 'scatters the letters' };
  const areJoined = wordEm + letterEm <= JOINED_WORDS_EM && !isCode(run.node);
  return areJoined ? { property: 'word-spacing', effect: 'joins the words' } : undefined;
}

export const unreadableSpacing = defineCheck({
  id: 'unreadable-spacing',
  title: 'Letters or words are crushed together or spread apart',
  category: 'typography',
  severity: 'medium',
  why: 'Words lose their shapes and are slow or impossible to read.',
  fix: 'Check the unit of `letter-spacing` or `word-spacing`. Running text reads well between -0.03em and 0.1em.',
  needs: ['page'],

  *run({ page }) {
    const faults = letteredRunsOf(page).flatMap((run) => {
      const fault = faultOf(run);
      return fault ? [{ run, ...fault, origin: originOf(run.node, fault.property) }] : [];
    });
    for (const { run, property, effect, origin } of uniqueBy(faults, ({ origin }) => origin)) {
      const em = Number(spacingEm(run, property).toFixed(2));
      yield fail(isPageRoot(origin) ? run.node : origin, {
        summary: `A ${property} of ${em} em ${effect} of ${quote(run.text)}.`,
        measured: { spacingEm: em },
        magnitude: Math.abs(em),
        suspects: [{ node: origin, properties: [property] }],
      });
    }
  },
});
