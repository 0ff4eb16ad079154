import { groupBy } from '../../core/collections.js';
import { quote } from '../../core/text.js';
import { bordersOf, fillOf, textColourOf } from '../../facts/colours.js';
import { textOf } from '../../facts/names.js';
import { closest, isInside, isText, type Page, type PageNode } from '../../facts/page.js';
import { isTilted } from '../../facts/paint.js';
import { inputTypeOf, roleOf } from '../../facts/roles.js';
import { fontSizeOf, sidesOf } from '../../facts/style.js';
import { isReadable, textRunsOf } from '../../facts/text.js';
import { isVisible, visibleElementsOf } from '../../facts/visibility.js';
import { controlAround } from '../around.js';
import { defineCheck, fail, type Suspect } from '../check.js';
import { cutSuspectOf, endsInEllipsis, isCutOnPurpose, textCutOf } from '../layout/cuts.js';
import { isShutOff } from '../layout/layering.js';
import { isPlainText } from '../layout/lettering.js';

/** An ellipsis is fair while most of the label, or this much of it, is left to read. */
const ENOUGH = { share: 0.75, em: 10 };
/** A higher box is a card, whatever its role. */
const TALLEST_BUTTON_EM = 4.5;
/** Of a native control, whose label has no boxes: letters are at least this wide on average. */
const LETTER_EM = { narrow: 0.42, fullWidth: 1 };
const FULL_WIDTH = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/u;
const NATIVE_ARROW_PX = 16;
/** Addresses, paths, file names and long ids are data, which may be shortened. */
const DATA = /\S@\S|\w\/\w|\w\.\w{2,4}\b|\w{24}/;

interface Truncation {
  control: PageNode;
  label: string;
  shownPx: number;
  hiddenPx: number;
  suspect: Suspect;
}

function isButtonOrTab(control: PageNode): boolean {
  const role = roleOf(control);
  if ((control.box?.h ?? 0) > fontSizeOf(control) * TALLEST_BUTTON_EM) return false;
  if (role !== 'link') return role === 'button' || role === 'tab';
  const hasFace = fillOf(control).a > 0 || Object.keys(bordersOf(control)).length === 4;
  const isCentred = control.style['text-align'] === 'center' || control.style['justify-content'] === 'center';
  return hasFace && (isCentred || control.style.display.startsWith('inline-'));
}

const leavesEnough = ({ control, shownPx, hiddenPx }: Truncation): boolean =>
  shownPx >= (shownPx + hiddenPx) * ENOUGH.share || shownPx >= fontSizeOf(control) * ENOUGH.em;

/** A button that shows a chosen value or a name, or that gives its words in full on hover. */
function mayBeShortened(text: PageNode, { control, label }: Truncation): boolean {
  const titled = closest(text, (at) => at === control || at.attrs.title !== undefined);
  return (
    DATA.test(label) || 'aria-haspopup' in control.attrs || titled?.attrs.title?.includes(label) === true
  );
}

function cutLabelsOf(page: Page): Truncation[] {
  return textRunsOf(page).flatMap((run) => {
    const { node } = run;
    const control = controlAround(node);
    const cut = control && isText(node) && isVisible(node) && textCutOf(run);
    if (
      !cut ||
      cut.isWhole ||
      !isInside(cut.clip.by, control) ||
      !isButtonOrTab(control) ||
      !isPlainText(run)
    )
      return [];
    const { hiddenPx, axis, clip } = cut;
    const shownPx = axis === 'x' ? Math.min(clip.port.w, (node.box?.w ?? 0) - hiddenPx) : clip.port.h;
    const truncation = { control, label: textOf(control), shownPx, hiddenPx, suspect: cutSuspectOf(cut) };
    const isFair = endsInEllipsis(node, cut)
      ? axis === 'y' || leavesEnough(truncation) || mayBeShortened(node, truncation)
      : isCutOnPurpose(node, cut);
    return isFair ? [] : [truncation];
  });
}

const leastWidthOf = (label: string, control: PageNode): number =>
  Array.from(label).reduce(
    (em, letter) => em + LETTER_EM[FULL_WIDTH.test(letter) ? 'fullWidth' : 'narrow'],
    0,
  ) * fontSizeOf(control);

function cutNativeLabelOf(control: PageNode): Truncation[] {
  const isSelect = control.tag === 'select' && roleOf(control) === 'combobox';
  if (!isSelect && !/^(submit|button|reset)$/.test(inputTypeOf(control) ?? '')) return [];
  const { box, style, scroll } = control;
  const label = (control.value ?? control.attrs.value ?? '').trim();
  const isIconOnly =
    textColourOf(control).a === 0 || style['text-indent'] !== '0px' || fontSizeOf(control) === 0;
  if (!box || !isReadable(label) || isIconOnly || isTilted(control)) return [];
  const { left, right } = sidesOf(style.padding);
  const suspect = { node: control, properties: ['max-width', 'width'] };
  if (!isSelect) {
    // The scroll width counts the padding at both ends, and the label may run over the last.
    const hiddenPx = scroll ? Math.round(scroll.content.w - scroll.port.w - right) : 0;
    return hiddenPx >= fontSizeOf(control) / 2
      ? [{ control, label, shownPx: box.w - left, hiddenPx, suspect }]
      : [];
  }
  const shownPx = Math.max(0, box.w - Math.max(left + right, NATIVE_ARROW_PX));
  const truncation = {
    control,
    label,
    shownPx,
    hiddenPx: Math.round(leastWidthOf(label, control) - shownPx),
    suspect,
  };
  return leavesEnough(truncation) ? [] : [truncation];
}

export const truncatedLabel = defineCheck({
  id: 'truncated-label',
  title: "A control's label is cut short",
  category: 'typography',
  severity: 'high',
  why: 'People cannot tell what the control does or holds. Translations often outgrow a fixed width.',
  fix: 'Replace the fixed width with `min-width`, or let the label wrap.',
  needs: ['page'],
  supersedes: ['clipped-text'],

  *run({ page }) {
    const truncations = [...cutLabelsOf(page), ...visibleElementsOf(page).flatMap(cutNativeLabelOf)];
    for (const [control, [{ label, hiddenPx, suspect }]] of groupBy(truncations, (cut) => cut.control)) {
      if (isShutOff(control)) continue;
      yield fail(control, {
        summary: `The label ${quote(label)} loses ${control.tag === 'select' ? 'at least ' : ''}${hiddenPx} px.`,
        measured: { hiddenPx },
        magnitude: hiddenPx,
        suspects: [suspect, { node: control, properties: ['max-width', 'width'] }],
        rule: control.tag === 'select' ? { severity: 'medium' } : undefined,
      });
    }
  },
});
