// What the keyboard checks share.
import type { FocusLook, Handled, TabStop, TabWalk } from '../../../core/probes/keyboard.js';
import type { Step } from '../../../core/run.js';
import { plural } from '../../../core/text.js';
import { nearest } from '../../../facts/dom.js';
import { labelOf } from '../../../facts/names.js';
import { ancestorsOf, isFrame, type Page, type PageNode } from '../../../facts/page.js';
import { isDisabled } from '../../../facts/roles.js';
import { isLaidOut, modalOver, takesText } from '../../../facts/targets/controls.js';
import { isTabStop } from '../../../facts/targets/keyboard.js';
import { isVisible } from '../../../facts/visibility.js';
import { type Ask, type Result, undecided } from '../../check.js';

export type Handlers = Record<number, Handled[]>;

/** Closed shadow roots and media players hold stops that a snapshot does not show as such. */
export const takesFocus = (el: PageNode): boolean =>
  isLaidOut(el) &&
  !('disabled' in el.attrs) &&
  (isTabStop(el) || takesText(el) || isFrame(el) || 'controls' in el.attrs);

export const hiddenAround = nearest((el) => el.attrs['aria-hidden'] === 'true' || 'inert' in el.attrs);

/** A person can see it and is meant to use it now. */
export const isOnOffer = (el: PageNode): boolean =>
  isVisible(el) && !isDisabled(el) && !modalOver(el) && !/(^|[\s_-])disabled\b/.test(el.attrs.class ?? '');

/** Undefined on a page with nothing to stop at, and until the walk has been made. */
export function walkOf(page: Page, ask: Ask): TabWalk | undefined {
  return (page.elements.some(takesFocus) && ask('tabWalk', {})) || undefined;
}

export const stopsOf = (page: Page, { stops }: TabWalk): (TabStop & { el: PageNode })[] =>
  stops.flatMap((stop) => {
    const el = page.nodes[stop.node];
    return el ? { ...stop, el } : [];
  });

/** Fewer changed pixels than this are the corners of a clipped ring, or noise. */
const LEAST_CHANGE_PX = 12;

export const showsNothing = (look: FocusLook | undefined): boolean =>
  look?.changedPx !== undefined && look.changedPx < LEAST_CHANGE_PX;

/** A checkbox is often hidden, with a label drawn in its place. */
export const isRestyled = (el: PageNode, look: FocusLook | undefined): boolean =>
  el.tag === 'input' && look?.picture !== undefined;

export function* unlessWhole({ isCutShort }: TabWalk): Iterable<Result> {
  if (isCutShort) yield undecided('page', 'the Tab walk ended before the last stop.');
}

export const handles = (handlers: Handlers, el: PageNode, ...kinds: Handled[]): boolean =>
  kinds.some((kind) => handlers[el.index]?.includes(kind));

/** Events bubble no further than their own document. */
export const isHandledAbove = (handlers: Handlers, el: PageNode, kind: Handled): boolean =>
  ancestorsOf(el).some((outer) => outer.root === el.root && handles(handlers, outer, kind));

/** The step's own failure has said so already. */
export const stoppedTheWalk = (el: PageNode, { play }: Step): boolean =>
  play?.failure?.kind === 'keyboard-unreachable' && play.failure.reason.includes(labelOf(el));

/** Equal for the elements that one piece of markup makes. */
export const makeOf = ({ tag, attrs }: PageNode): string =>
  // The classes of cells tell their state.
  /^t[dh]$/.test(tag) ? tag : `${tag} ${attrs.role} ${attrs.class?.trim().split(/\s+/)[0]}`;

/** A further sentence for a finding that stands for a whole group. */
export const andTheRest = ({ length }: readonly unknown[]): string =>
  length > 1 ? ` The same holds for ${plural(length - 1, 'other')}.` : '';
