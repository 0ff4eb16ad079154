import { labelOf } from '../../facts/names.js';
import { modalOf, overlaysAround, overlaysOf } from '../../facts/overlays.js';
import type { Page, PageNode } from '../../facts/page.js';
import { roleOf } from '../../facts/roles.js';
import { focusedOf, isLaidOut, rowAround } from '../../facts/targets/controls.js';
import { defineCheck, fail, INAPPLICABLE } from '../check.js';
import { isAct, usableControlsOf } from './acts.js';
import { added } from './news.js';

const LAYERS = /^(dialog|menu|drawer)$/;

const countLayers = (page: Page): number => overlaysOf(page).filter(({ kind }) => LAYERS.test(kind)).length;

/** The layer that held the focus, when one has closed. It lies apart from where the person was. */
function closedLayerAround(held: PageNode, page: Page): string | undefined {
  const layer = overlaysAround(held).find(({ kind }) => LAYERS.test(kind));
  return countLayers(page) < countLayers(held.page) ? layer?.kind : undefined;
}

/** Tab goes on from where a control was. That serves when it has only gone, but not when others have taken over. */
function isReplaced(held: PageNode, page: Page): boolean {
  const [then, now] = [usableControlsOf(held.page), usableControlsOf(page)];
  if (rowAround(held) || now.some((el) => labelOf(el) === labelOf(held))) return false;
  const arrivals = added(then, now, labelOf).filter((el) => !rowAround(el));
  // One control for another of its kind is a switch, such as "Follow" and "Unfollow".
  return arrivals.length > 1 || arrivals.some((el) => roleOf(el) !== roleOf(held) && roleOf(el) !== 'link');
}

export const focusLost = defineCheck({
  id: 'focus-lost',
  title: 'The focus is lost after an action',
  category: 'accessibility',
  severity: 'medium',
  wcag: ['2.4.3'],
  why: 'People who use a keyboard or a screen reader lose their place, and have to find it again.',
  fix: 'Move the focus to the new content, or back to the control that opened what has closed.',
  needs: ['before', 'page', 'interaction'],

  *run({ before, page, interaction: { focused, navigation }, step }) {
    const held = before.nodes[focused?.before ?? -1];
    if (!isAct(step) || !held || navigation) return yield INAPPLICABLE;
    const [kept, now] = [page.nodes[focused?.after ?? -1], focusedOf(page)];
    if ((now && isLaidOut(now)) || (kept && isLaidOut(kept))) return;
    const layer = closedLayerAround(held, page);
    // A dialog that does not take the focus has a check of its own.
    if (modalOf(page) && !modalOf(before)) return;
    if (layer)
      yield fail(held, { summary: `The ${layer} closed, and the focus did not go back to the page.` });
    else if (isReplaced(held, page))
      yield fail(held, {
        summary: `${labelOf(held)} gave way to new controls, and none of them took the focus.`,
      });
  },
});
