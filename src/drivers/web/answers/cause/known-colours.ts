// The declarations behind colours that a run has already looked up, on any of its pages.
import { memoise } from '../../../../core/collections.js';
import type { AnswerOf } from '../../../../core/requests.js';
import { isElement, type PageNode } from '../../../../facts/page.js';
import { handleOf, type LiveSnapshot } from '../../snapshot.js';
import type { Tab } from '../../tab.js';
import { call, ifFrameAnswers, type World } from '../../worlds.js';

const MAX_KNOWN = 2000;

type Declaration = AnswerOf<'declaration'>;

/** A run has one settings object. Its browser may outlive it, and meet the sheets again after an edit. */
const knownIn = memoise((_settings: object) => new Map<string, Declaration>());

/** Returns the function that calls `lookUp` only for an element whose colour comes of other rules than any before. */
export function knownColours(tab: Tab, live: LiveSnapshot) {
  const known = knownIn(tab.settings);
  const failed = tab.traffic.network
    .filter(({ type, outcome }) => type === 'stylesheet' && (outcome === 'failed' || outcome === 'withheld'))
    .map(({ url }) => url);

  /** The browser still has what it loaded, so nothing is fetched. */
  async function textOf({ cdp, frameId }: World, url: string): Promise<string | undefined> {
    if (failed.includes(url)) return '';
    await cdp.send('Page.enable');
    const file = await cdp.send('Page.getResourceContent', { frameId, url }).catch(() => undefined);
    return file?.base64Encoded ? undefined : file?.content;
  }

  const readRules = memoise(async (world: World) => {
    const texts: Record<string, string> = {};
    for (const url of await call(world, 'foreignSheets')) {
      const text = await textOf(world, url);
      if (text !== undefined) texts[url] = text;
    }
    await call(world, 'readColourRules', texts);
  });

  async function keyOf(node: PageNode): Promise<string | null | undefined> {
    const handle = isElement(node) ? handleOf(live, node.index) : undefined;
    if (!handle) return undefined;
    const { world, backendNodeId } = handle;
    return ifFrameAnswers(readRules(world).then(() => call(world, 'colourRulesOf', { backendNodeId })));
  }

  return async (node: PageNode, lookUp: () => Promise<Declaration>): Promise<Declaration> => {
    const key = await keyOf(node);
    const earlier = key ? known.get(key) : undefined;
    if (earlier) return earlier;
    const declaration = await lookUp();
    if (key && known.size < MAX_KNOWN) known.set(key, declaration);
    return declaration;
  };
}
