import type { CauseExchanges } from '../../../core/cause.js';
import { memoise } from '../../../core/collections.js';
import type { AnswerOf } from '../../../core/requests.js';
import { isText, type PageNode, pageOf } from '../../../facts/page.js';
import { handleOf } from '../snapshot.js';
import { call, type World } from '../worlds.js';
import type { AnswererFactory } from './answerer.js';
import { blame, propertyNamesIn } from './cause/cascade.js';
import { componentOf } from './cause/components.js';
import { describe } from './cause/describe.js';
import { inspectStyles, matchedStylesOf, sheetsOf } from './cause/inspector.js';
import { likenessOf } from './cause/likeness.js';

export const causeAnswerers: AnswererFactory<keyof CauseExchanges> = (tab, live) => {
  // The browser lists its sheets once, to whoever first turns its CSS domain on, so we listen from the start.
  for (const { cdp } of live.worlds) sheetsOf(cdp);
  const inspected = memoise(inspectStyles);
  const longhands = new Map<string, string[]>();
  const answers = new Map<string, Promise<AnswerOf<'declaration'>>>();

  async function learnLonghands(world: World, properties: string[]): Promise<void> {
    const unknown = [...new Set(properties)].filter((name) => !longhands.has(name));
    if (unknown.length === 0) return;
    for (const [name, parts] of await call(world, 'longhandsOf', unknown)) longhands.set(name, parts);
  }

  /** Text has no style of its own. */
  function styledAt(index: number): PageNode | undefined {
    const node = pageOf(live.snapshot).nodes[index];
    return node && isText(node) ? node.parent : node;
  }

  async function declarationOf(node: PageNode, properties: string[]): Promise<AnswerOf<'declaration'>> {
    const handle = handleOf(live, node.index);
    if (!handle) return null;
    const { world, backendNodeId } = handle;
    await inspected(world.cdp);
    const styles = await matchedStylesOf(world.cdp, backendNodeId);
    if (!styles) return null;
    await learnLonghands(world, [...properties, ...propertyNamesIn(styles)]);
    const winner = blame(styles, properties, node, longhands);
    return winner ? describe(tab, world, winner, node) : null;
  }

  return {
    async declaration({ node: index, properties }) {
      const node = styledAt(index);
      if (!node) return null;
      const likeness = likenessOf(node, properties);
      const answer = answers.get(likeness) ?? declarationOf(node, properties);
      answers.set(likeness, answer);
      return answer;
    },

    async component({ node }) {
      const handle = handleOf(live, node);
      return (handle && (await componentOf(tab, handle.world, handle.backendNodeId))) ?? null;
    },
  };
};
