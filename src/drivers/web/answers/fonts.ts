import type { CDPSession } from 'playwright-core';
import { memoise } from '../../../core/collections.js';
import type { FontExchanges, UsedFont } from '../../../core/fonts.js';
import { pageOf } from '../../../facts/page.js';
import { handleOf } from '../snapshot.js';
import { call, ifFrameAnswers } from '../worlds.js';
import type { AnswererFactory } from './answerer.js';
import { pictureAnswerers } from './pictures.js';

async function inspectStyles(cdp: CDPSession): Promise<void> {
  await cdp.send('DOM.getDocument', { depth: 0 });
  await cdp.send('CSS.enable');
}

async function platformFontsOf(cdp: CDPSession, backendNodeId: number): Promise<UsedFont[]> {
  const pushed = await cdp.send('DOM.pushNodesByBackendIdsToFrontend', { backendNodeIds: [backendNodeId] });
  const { fonts } = await cdp.send('CSS.getPlatformFontsForNode', { nodeId: pushed.nodeIds[0] ?? 0 });
  return fonts
    .map((font) => ({ family: font.familyName, isWebFont: font.isCustomFont, glyphs: font.glyphCount }))
    .sort((a, b) => b.glyphs - a.glyphs);
}

// A node or a frame that has left the page since the snapshot leaves its request unanswered.
export const fontAnswerers: AnswererFactory<keyof FontExchanges> = (tab, live) => {
  const inspected = memoise(inspectStyles);
  return {
    ...pictureAnswerers(tab, live),

    async fonts({ node }) {
      const handle = handleOf(live, node);
      if (!handle) return null;
      const { cdp } = handle.world;
      return ifFrameAnswers(inspected(cdp).then(() => platformFontsOf(cdp, handle.backendNodeId)));
    },

    async faces({ node }) {
      const handle = handleOf(live, node);
      return handle ? ifFrameAnswers(call(handle.world, 'webFaces')) : null;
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
