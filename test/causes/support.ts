import { causeAnswerers } from '../../src/drivers/web/answers/cause.js';
import { matchAll } from '../../src/facts/match.js';
import { capturePage } from '../support/browser.js';

/** Opens a page, and adds ways to ask about the first element that a selector matches. */
export async function openForCauses(htmlOrRoutes, options) {
  const captured = await capturePage(htmlOrRoutes, options);
  const answerers = causeAnswerers(captured.tab, captured.live);
  const nodeAt = (target) =>
    captured.page.elements.find(({ attrs }) => `#${attrs.id}` === target) ??
    matchAll(captured.page, target)[0];
  return {
    ...captured,
    answerers,
    nodeAt,
    declarationOf: (target, ...properties) =>
      answerers.declaration({ node: nodeAt(target).index, properties }),
    componentOf: (target) => answerers.component({ node: nodeAt(target).index }),
  };
}
