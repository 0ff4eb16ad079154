import { gapsBetween } from '../../core/geometry.js';
import { quote } from '../../core/text.js';
import { fileOf, iconOf } from '../../facts/icons.js';
import { nameOf } from '../../facts/names.js';
import { descendantsOf, type PageNode } from '../../facts/page.js';
import { readableRunsIn } from '../../facts/passages.js';
import { isField, isHeading } from '../../facts/roles.js';
import { wordRunsOf } from '../../facts/text.js';
import { COMMON_ICON } from '../../facts/words/flow.js';
import { defineCheck, fail, INAPPLICABLE } from '../check.js';
import { targetOf } from './acts.js';

/** A larger picture is a logo, a portrait or a thumbnail. */
const LARGEST_ICON_PX = 64;
/** From an icon to a caption that stands beside its button. */
const CAPTION_GAP_PX = 16;

const isIconButton = (el: PageNode): boolean =>
  !isField(el) &&
  el.box !== undefined &&
  Math.max(el.box.w, el.box.h) <= LARGEST_ICON_PX &&
  readableRunsIn(el).length === 0 &&
  iconOf(el) !== undefined;

function hasCaption(el: PageNode): boolean {
  const { parent, box } = el;
  const [run, ...others] = parent ? readableRunsIn(parent) : [];
  const text = run?.node.box;
  if (!box || !text || others.length > 0 || isHeading(run.element)) return false;
  const { x, y } = gapsBetween(box, text);
  return Math.max(x, y) <= CAPTION_GAP_PX;
}

/** Every name that the control or its picture goes by, as words. */
function namesOf(el: PageNode): string {
  const classes = [el, ...descendantsOf(el)].map(
    ({ attrs }) => `${attrs.class ?? ''} ${attrs.id ?? ''} ${attrs['data-testid'] ?? ''}`,
  );
  const names = [nameOf(el), iconOf(el), fileOf(el), ...classes].join(' ');
  return names.replace(/([a-z])([A-Z])/g, '$1 $2').replace(/[-_.]/g, ' ');
}

export const unlabelledIcon = defineCheck({
  id: 'unlabelled-icon',
  title: 'A step depends on an uncommon icon with no label',
  category: 'flow',
  severity: 'low',
  why: 'Few icons mean the same to everybody, so newcomers have to guess.',
  fix: 'Put a short label beside the icon.',
  needs: ['before', 'history'],

  *run({ before, history, step }) {
    const target = step.action.kind === 'click' ? targetOf(before, step) : undefined;
    if (!target || !isIconButton(target)) return yield INAPPLICABLE;
    const name = nameOf(target);
    // A finger cannot hover. A tooltip of the page's own has come up by now, and repeats the name.
    const canHover = history.walk.persona?.conditions.input !== 'touch';
    const isShown = name !== '' && wordRunsOf(before).some(({ text }) => text.trim() === name);
    if ((canHover && target.attrs.title) || isShown || hasCaption(target) || COMMON_ICON.has(namesOf(target)))
      return;
    yield fail(target, {
      summary: `The control${name ? ` for ${quote(name)}` : ''} shows only an icon, which has no common meaning.`,
    });
  },
});
