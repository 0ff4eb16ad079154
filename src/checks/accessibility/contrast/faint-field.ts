import { blend, contrastOf } from '../../../core/colour.js';
import { type Box, contains, inflate } from '../../../core/geometry.js';
import { figureIn } from '../../../facts/backdrop.js';
import { backdropOf, bordersOf, surfaceOf } from '../../../facts/colours.js';
import { LEAST_RATIO } from '../../../facts/contrast.js';
import { ancestorsOf, type PageNode } from '../../../facts/page.js';
import { coversOf } from '../../../facts/paint.js';
import { inputTypeOf, isDisabled } from '../../../facts/roles.js';
import { opacityOf, paintedPart, visibleElementsOf } from '../../../facts/visibility.js';
import { defineCheck, INAPPLICABLE, undecided } from '../../check.js';
import { isShutOff } from '../../layout/layering.js';
import { byCause, kindOfField, tooFaint, UNSEEN_RATIO } from './faint.js';

const TYPED_INTO = /^(text|email|password|search|tel|url|number)$/;
const TICKED = /^(checkbox|radio)$/;
/** Enough to take in a ring drawn by an outline or a shadow, and some of the page around it. */
const MARGIN_PX = 3;
/** A wrapper that draws the frame for its field is at most this much higher than the field. */
const WRAPPER_EXCESS_PX = 32;
/** The grip in the corner of a text area does not show where the field is. */
const GRIP_PX = 20;
const SMALLEST_SIDE_PX = 10;

const hasBorder = (node: PageNode): boolean => Object.keys(bordersOf(node)).length > 0;

/** A value or a placeholder shows where a field is. A tick box with no border of its own is the browser's. */
function needsOutline(field: PageNode): boolean {
  const { tag, attrs, value, flags, box } = field;
  const type = inputTypeOf(field) ?? '';
  const isBlank = TICKED.test(type)
    ? hasBorder(field) && !flags.includes('checked')
    : (tag === 'textarea' || TYPED_INTO.test(type)) && !value && !attrs.placeholder?.trim();
  if (!isBlank || !box || Math.min(box.w, box.h) < SMALLEST_SIDE_PX || 'readonly' in attrs) return false;
  return !isDisabled(field) && !isShutOff(field);
}

function isStyledClearly(field: PageNode): boolean {
  const [inside, outside] = [surfaceOf(field), backdropOf(field)];
  const edges = Object.values(bordersOf(field)).map((border) => blend(border, inside));
  const ratios = [inside, ...edges].flatMap((colour) =>
    [inside, outside].map((on) => contrastOf(colour, on)),
  );
  return opacityOf(field) === 1 && Math.max(...ratios) >= LEAST_RATIO.graphic;
}

function frameOf(field: PageNode, box: Box): Box {
  if (hasBorder(field)) return box;
  const wrappers = ancestorsOf(field).flatMap((at) => at.box ?? []);
  return wrappers.findLast((outer) => outer.h <= box.h + WRAPPER_EXCESS_PX && contains(outer, box, 1)) ?? box;
}

export const faintField = defineCheck({
  id: 'faint-field',
  title: 'An empty field can hardly be told from the page',
  category: 'accessibility',
  severity: 'medium',
  wcag: ['1.4.11'],
  why: 'Only its outline shows where the field is, and people with low vision do not see it.',
  fix: 'Give the field a border, or a fill, with a contrast of 3:1 against what surrounds it.',
  needs: ['page'],

  *run({ page, step, ask }) {
    const fields = visibleElementsOf(page).filter(needsOutline);
    if (fields.length === 0) yield INAPPLICABLE;

    const failures = [];
    for (const field of fields) {
      if (!field.box || isStyledClearly(field)) continue;
      const frame = frameOf(field, field.box);
      const shown = paintedPart(field, inflate(frame, MARGIN_PX));
      if (!shown || !contains(shown, field.box, 1) || coversOf(field).length > 0) {
        yield undecided(field, 'The screenshot does not show the whole of a field.');
        continue;
      }
      // Whatever stands out in the frame shows the field: a ring, an icon or a floating label.
      const h = field.tag === 'textarea' ? Math.max(shown.h - GRIP_PX, shown.h / 2) : shown.h;
      const pixels = ask('pixels', { box: { ...shown, h } });
      const seen = pixels && figureIn(pixels);
      if (!seen) continue;
      const ratio = contrastOf(seen.figure, seen.ground);
      if (ratio >= LEAST_RATIO.graphic) continue;
      if (ratio < UNSEEN_RATIO) {
        yield undecided(field, 'A field has no outline at all, and may be meant to look like plain text.');
        continue;
      }
      const contrast = { ratio, ink: seen.figure, backdrop: seen.ground };
      failures.push({
        ...tooFaint(field, 'Its outline', contrast, LEAST_RATIO.graphic),
        suspects: [
          { node: field, properties: hasBorder(field) ? ['border-bottom-color'] : ['background-color'] },
        ],
      });
    }
    yield* byCause(failures, step, kindOfField);
  },
});
