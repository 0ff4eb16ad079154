import type { CDPSession } from 'playwright-core';
import { memoise } from '../../../core/collections.js';
import { type FontExchanges, familiesIn, type UsedFont, type WebFace } from '../../../core/fonts.js';
import { urlsIn } from '../../../core/pictures.js';
import { pageOf } from '../../../facts/page.js';
import { handleOf } from '../snapshot.js';
import { call, ifFrameAnswers, type World } from '../worlds.js';
import type { AnswererFactory } from './answerer.js';
import { inspectStyles } from './cause/inspector.js';

async function platformFontsOf(cdp: CDPSession, backendNodeId: number): Promise<UsedFont[]> {
  const pushed = await cdp.send('DOM.pushNodesByBackendIdsToFrontend', { backendNodeIds: [backendNodeId] });
  const { fonts } = await cdp.send('CSS.getPlatformFontsForNode', { nodeId: pushed.nodeIds[0] ?? 0 });
  return fonts
    .map((font) => ({ family: font.familyName, isWebFont: font.isCustomFont, glyphs: font.glyphCount }))
    .sort((a, b) => b.glyphs - a.glyphs);
}

/** As the browser requests them. An inline file is known by its scheme alone. */
const addressesIn = ({ src, base }: { src: string; base: string }): string[] =>
  urlsIn(src)
    .filter((url) => URL.canParse(url, base))
    .map((url) => (url.startsWith('data:') ? 'data:' : new URL(url, base).href.replace(/#.*/s, '')));

async function webFacesOf(world: World): Promise<WebFace[]> {
  const { faces, rules } = await call(world, 'webFaces');
  return faces.map((face) => {
    const [family = ''] = familiesIn(face.family);
    const own = rules.filter((rule) => familiesIn(rule.family)[0] === family);
    return { ...face, family, urls: own.length > 0 ? own.flatMap(addressesIn) : undefined };
  });
}

// A node or a frame that has left the page since the snapshot leaves its request unanswered.
export const fontAnswerers: AnswererFactory<keyof FontExchanges> = (_tab, live) => {
  const inspected = memoise(inspectStyles);
  return {
    async fonts({ node }) {
      const handle = handleOf(live, node);
      if (!handle) return null;
      const { cdp } = handle.world;
      return ifFrameAnswers(inspected(cdp).then(() => platformFontsOf(cdp, handle.backendNodeId)));
    },

    async faces({ node }) {
      const handle = handleOf(live, node);
      return handle ? ifFrameAnswers(webFacesOf(handle.world)) : null;
    },

    async glyphs({ node, characters }) {
      const handle = handleOf(live, node);
      const style = pageOf(live.snapshot).nodes[node]?.style;
      if (!handle || !style) return null;
      const font = { variant: `${style['font-style']} ${style['font-weight']}`, stack: style['font-family'] };
      return ifFrameAnswers(call(handle.world, 'undrawable', font, characters));
    },
  };
};
