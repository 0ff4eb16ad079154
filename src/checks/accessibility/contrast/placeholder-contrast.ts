import { fade, parseColour } from '../../../core/colour.js';
import { quote } from '../../../core/text.js';
import { fieldLineOf, isShown, LENIENT, requiredRatioOf, sampleOf } from '../../../facts/contrast.js';
import { isDisabled } from '../../../facts/roles.js';
import { isReadable } from '../../../facts/text.js';
import { visibleElementsOf } from '../../../facts/visibility.js';
import { defineCheck, INAPPLICABLE, undecided } from '../../check.js';
import { isShutOff } from '../../layout/layering.js';
import { byCause, kindOfField, tooFaint, UNSEEN_RATIO } from './faint.js';

/** The start of a field tells its colour as well as the whole of it. */
const SAMPLED_WIDTH_PX = 120;

export const placeholderContrast = defineCheck({
  id: 'placeholder-contrast',
  title: 'A placeholder is too faint',
  category: 'accessibility',
  severity: 'medium',
  wcag: ['1.4.3'],
  why: 'A placeholder is text like any other, and people with low vision miss what it tells them.',
  fix: 'Give `::placeholder` a stronger colour and `opacity: 1`, or move the hint out of the field.',
  needs: ['page'],

  *run({ page, step, ask }) {
    const lines = visibleElementsOf(page)
      .filter(({ tag, value }) => /^(input|textarea)$/.test(tag) && !value)
      .flatMap((field) => fieldLineOf(field, field.attrs.placeholder))
      .filter((line) => isReadable(line.text) && isShown(line))
      .filter(({ node }) => !isDisabled(node) && !isShutOff(node));
    if (lines.length === 0) yield INAPPLICABLE;

    const failures = [];
    for (const { node, text, box } of lines) {
      const style = ask('placeholder', { node: node.index });
      const colour = style && parseColour(style.color);
      // A floating label hides the placeholder that it stands in for.
      if (!colour || colour.a * style.opacity === 0) continue;
      const start = { ...box, w: Math.min(box.w, SAMPLED_WIDTH_PX) };
      const line = { node, text, box: start, colour: fade(colour, style.opacity) };
      const sample = sampleOf(line, (part) => ask('pixels', { box: part }), LENIENT);
      const required = requiredRatioOf(node);
      if ('doubt' in sample) yield undecided(node, `A placeholder cannot be measured: ${sample.doubt}.`);
      else if (sample.ratio < required && sample.ratio >= UNSEEN_RATIO)
        failures.push(tooFaint(node, `The placeholder ${quote(text, 40)}`, sample, required));
    }
    yield* byCause(failures, step, kindOfField);
  },
});
