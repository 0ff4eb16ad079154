import type { CauseExchanges } from '../../../core/cause.js';
import { memoise } from '../../../core/collections.js';
import type { AnswerOf } from '../../../core/requests.js';
import { isText, type PageNode, pageOf } from '../../../facts/page.js';
import { handleOf } from '../snapshot.js';
import { call, type World } from '../worlds.js';
import type { AnswererFactory } from './answerer.js';
import { blame, propertyNamesIn } from './cause/cascade.js';
import { componentOf, hasRenderers } from './cause/components.js';
import { describe } from './cause/describe.js';
import { inspectStyles, matchedStylesOf, sheetsOf } from './cause/inspector.js';
import { knownColours } from './cause/known-colours.js';
import { likenessOf } from './cause/likeness.js';

/**
 * Matching one element can take a tenth of a second under a large sheet. The limit is for each list of
 * properties, so that a flood of contrast findings takes nothing from other checks. The worst are asked first.
 */
const MAX_ELEMENTS_PER_QUESTION = 20;

export const causeAnswerers: AnswererFactory<keyof CauseExchanges> = (tab, live) => {
  // The browser lists its sheets once, to whoever first turns its CSS domain on, so we listen from the start.
  for (const { cdp } of live.worlds) sheetsOf(cdp);
  const inspected = memoise(inspectStyles);
  const colourOf = knownColours(tab, live);
  const isMarked = memoise(async (root: PageNode) => {
    const handle = handleOf(live, root.index);
    return handle !== undefined && hasRenderers(handle.world, handle.backendNodeId);
  });
  const longhands = new Map<string, string[]>();
  /** By the properties asked about, then by likeness. */
  const shelves = new Map<string, Map<string, AnswerOf<'declaration'>>>();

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
      const answers = shelves.get(`${properties}`) ?? new Map<string, AnswerOf<'declaration'>>();
      shelves.set(`${properties}`, answers);
      const likeness = likenessOf(node, properties);
      if (!answers.has(likeness) && answers.size < MAX_ELEMENTS_PER_QUESTION) {
        const lookUp = () => declarationOf(node, properties);
        answers.set(likeness, await (`${properties}` === 'color' ? colourOf(node, lookUp) : lookUp()));
      }
      return answers.get(likeness);
    },

    async component({ node }) {
      const handle = handleOf(live, node);
      const element = pageOf(live.snapshot).nodes[node];
      if (!handle || !element) return null;
      if (!element.flags.includes('sealed') && !(await isMarked(element.root))) return null;
      return componentOf(tab, handle.world, handle.backendNodeId);
    },
  };
};
