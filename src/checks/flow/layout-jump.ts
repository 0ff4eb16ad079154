import type { Interaction } from '../../core/interaction.js';
import { labelOf, nameOf, textOf } from '../../facts/names.js';
import { modalOf } from '../../facts/overlays.js';
import type { Page, PageNode } from '../../facts/page.js';
import { repeatItemOf } from '../../facts/repeats.js';
import { isField } from '../../facts/roles.js';
import { controlAround, rowAround } from '../../facts/targets/controls.js';
import { isVisible } from '../../facts/visibility.js';
import { OFFERING_MORE } from '../../facts/words/flow.js';
import { defineCheck, fail, INAPPLICABLE } from '../check.js';
import { inSeconds, isDisclosure, ownWaitMs, targetOf } from './acts.js';
import { newMessagesOf, newRunsOf } from './news.js';

/** Browsers, too, take a shift that comes sooner than this for the result of the input. */
const EXPECTED_WITHIN_MS = 500;

/** Opening a section, or sorting a row, is a request to move things. */
const asksToMove = (target: PageNode): boolean => isDisclosure(target) || rowAround(target) !== undefined;

/** The button or link, in sight before, that a second click would now hit. */
function usurperOf(
  before: Page,
  { under }: NonNullable<Interaction['shift']>,
  target: PageNode,
): PageNode | undefined {
  const node = before.nodes[under?.before ?? -1];
  const control = node && controlAround(node);
  const isPeer =
    control && repeatItemOf(control) && repeatItemOf(control)?.parent === repeatItemOf(target)?.parent;
  return control && control !== target && isVisible(control) && !isField(control) && !isPeer
    ? control
    : undefined;
}

/** Further rows, a message, or what takes the place of a control that offers more is what the click was for. */
function isPushedByResult(
  target: PageNode,
  page: Page,
  { under }: NonNullable<Interaction['shift']>,
): boolean {
  const before = target.page;
  const runs = newRunsOf(before, page);
  const earlier = before.nodes[under?.before ?? -1];
  const isInPlace =
    under !== undefined &&
    !(earlier && isVisible(earlier)) &&
    OFFERING_MORE.has(nameOf(target) || textOf(target));
  return (
    isInPlace ||
    runs.length === 0 ||
    runs.some(({ node }) => rowAround(node) ?? repeatItemOf(node)) ||
    newMessagesOf(before, page).length > 0
  );
}

export const layoutJump = defineCheck({
  id: 'layout-jump',
  title: 'The layout jumps under the pointer',
  category: 'flow',
  severity: 'medium',
  why: 'The next click lands on something else.',
  fix: 'Reserve the space for what appears, or show it below the control or over the page.',
  needs: ['before', 'page', 'interaction', 'history'],

  *run({ before, page, interaction, history, step }) {
    const { shift, navigation, effects } = interaction;
    const target = step.action.kind === 'click' ? targetOf(before, step) : undefined;
    if (!target || navigation || asksToMove(target)) return yield INAPPLICABLE;
    if (!shift || effects.includes('scroll') || (modalOf(page) && !modalOf(before))) return;
    const { distancePx, waitMs } = shift;
    const details = { measured: { distancePx }, magnitude: distancePx };
    const usurper = usurperOf(before, shift, target);
    const isLate = ownWaitMs(waitMs, history.walk.persona?.conditions.network) >= EXPECTED_WITHIN_MS;
    if (usurper) {
      yield fail(target, {
        ...details,
        summary: `${labelOf(target)} moved ${distancePx} px, and ${labelOf(usurper)} is now under the pointer.`,
      });
    } else if (isLate && !isPushedByResult(target, page, shift)) {
      yield fail(target, {
        ...details,
        summary: `${labelOf(target)} moved ${distancePx} px from under the pointer, ${inSeconds(waitMs)} after the click.`,
      });
    }
  },
});
