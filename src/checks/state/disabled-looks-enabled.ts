import { groupBy } from '../../core/collections.js';
import { contrastOf, toHex, toneOf } from '../../core/colour.js';
import { buttonsOf, captionOf, isUnavailable } from '../../facts/actions.js';
import { nearest } from '../../facts/dom.js';
import { labelOf } from '../../facts/names.js';
import { classesOf, type PageNode } from '../../facts/page.js';
import { isCovered } from '../../facts/paint.js';
import { isDisabled, roleOf } from '../../facts/roles.js';
import { looksBusy } from '../../facts/spinners.js';
import { opacityOf, visibleElementsOf } from '../../facts/visibility.js';
import { isLookKnown, lookOf } from '../../facts/weight.js';
import { LOADING } from '../../facts/words/messages.js';
import { defineCheck, fail, INAPPLICABLE } from '../check.js';

const FULL_OPACITY = 0.9;
/** In OKLCH. Disabled styles that keep their hue are paler than this, or have a fainter label. */
const VIVID_CHROMA = 0.11;
const VIVID_CONTRAST = 3;

const filterAround = nearest(({ style }) =>
  /grayscale|saturate|opacity|brightness|contrast/.test(style.filter),
);

/** The present page or choice is often disabled, and highlighted on purpose. */
function isCurrent(button: PageNode): boolean {
  const states = ['aria-current', 'aria-pressed', 'aria-selected', 'aria-checked'];
  return (
    states.some((name) => (button.attrs[name] ?? 'false') !== 'false') ||
    classesOf(button).some((name) => /(^|-)(active|current|selected)$/.test(name))
  );
}

/** A button that is busy, or that shows a page number or only an icon, is not waiting to be pressed. */
function invitesPress(button: PageNode): boolean {
  const caption = captionOf(button);
  const isBusy = looksBusy(button) || LOADING.has(caption) || /(…|\.\.\.)$/.test(caption);
  return /\p{L}/u.test(caption) && !isBusy && !isCurrent(button);
}

/** The same for controls that the eye cannot tell apart by colour. */
function coloursOf(control: PageNode): string {
  const { fill, ink, border, emphasis } = lookOf(control);
  return [fill, ink, ...(border && emphasis !== 'solid' ? [border] : [])].map(toHex).join();
}

function isVivid(control: PageNode): boolean {
  const { emphasis, fill, ink } = lookOf(control);
  return (
    emphasis === 'solid' && toneOf(fill).chroma >= VIVID_CHROMA && contrastOf(ink, fill) >= VIVID_CONTRAST
  );
}

const isFaded = (control: PageNode): boolean =>
  opacityOf(lookOf(control).face) < FULL_OPACITY || filterAround(control) !== undefined;

/** A field with no box of its own leaves its look to a wrapper, or is meant to pass for text. */
const isBoxedField = (el: PageNode): boolean =>
  /^(textbox|searchbox|spinbutton|combobox)$/.test(roleOf(el) ?? '') && lookOf(el).emphasis !== 'plain';

export const disabledLooksEnabled = defineCheck({
  id: 'disabled-looks-enabled',
  title: 'A disabled control looks enabled',
  category: 'state',
  severity: 'medium',
  why: 'People press it, nothing happens, and they conclude that the page is broken.',
  fix: 'Give the disabled state a look of its own, such as a grey fill or less opacity.',
  needs: ['page'],

  *run({ page }) {
    const buttons = buttonsOf(page).filter(invitesPress);
    const fields = visibleElementsOf(page).filter(isBoxedField);
    if (!buttons.some(isUnavailable) && !fields.some(isDisabled)) yield INAPPLICABLE;

    for (const controls of [buttons, fields]) {
      const enabled = controls.filter((control) => !isUnavailable(control) && !('readonly' in control.attrs));
      const enabledByColours = groupBy(enabled, coloursOf);
      for (const control of controls.filter(isUnavailable)) {
        if (isFaded(control) || !isLookKnown(control) || isCovered(control)) continue;
        const { face, fill, emphasis } = lookOf(control);
        const twins = emphasis === 'plain' ? [] : (enabledByColours.get(coloursOf(control)) ?? []);
        // Buttons come in several styles. Fields have one, and a grey search box is the exception to it.
        const twin = controls === buttons || twins.length > enabled.length / 2 ? twins[0] : undefined;
        if (!twin && !isVivid(control)) continue;
        yield fail(control, {
          summary: twin
            ? `${labelOf(control)} is disabled, but has the same colours as the enabled ${labelOf(twin)}.`
            : `${labelOf(control)} is disabled, but is filled with a vivid ${toHex(fill)} at full strength.`,
          measured: { fill: toHex(fill), opacity: opacityOf(face) },
          suspects: [{ node: face, properties: ['opacity', 'background-color'] }],
          rule: controls === fields ? { severity: 'low' } : {},
        });
      }
    }
  },
});
