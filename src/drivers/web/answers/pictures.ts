import type { CDPSession } from 'playwright-core';
import { memoise } from '../../../core/collections.js';
import { type PictureExchanges, urlsIn } from '../../../core/pictures.js';
import { elementOf, isPseudo, pageOf } from '../../../facts/page.js';
import { handleOf } from '../snapshot.js';
import { call, ifFrameAnswers } from '../worlds.js';
import type { AnswererFactory } from './answerer.js';

const SVG_ADDRESS = /^data:image\/svg|\.svgz?([?#]|$)/i;

/** Badge and placeholder services serve drawings from addresses that do not say so. */
async function vectorUrlsIn(cdp: CDPSession): Promise<Set<string>> {
  const trees = [(await cdp.send('Page.getResourceTree')).frameTree];
  for (const tree of trees) trees.push(...(tree.childFrames ?? []));
  const resources = trees.flatMap((tree) => tree.resources);
  return new Set(resources.filter(({ mimeType }) => mimeType.includes('svg')).map(({ url }) => url));
}

export const pictureAnswerers: AnswererFactory<keyof PictureExchanges> = (_tab, live) => {
  const vectorsOf = memoise(vectorUrlsIn);
  return {
    async picture({ node: index }) {
      const node = pageOf(live.snapshot).nodes[index];
      const handle = node && handleOf(live, elementOf(node).index);
      if (!node || !handle) return null;
      const { world } = handle;
      const source = await ifFrameAnswers(
        call(world, 'pictureSource', handle, isPseudo(node) ? node.tag : null),
      );
      const url = node.image ? source : urlsIn(source ?? '')[0];
      const size = url && (await ifFrameAnswers(call(world, 'pictureSize', url)));
      if (!url || !size) return null;
      return { ...size, isVector: SVG_ADDRESS.test(url) || (await vectorsOf(world.cdp)).has(url) };
    },
  };
};
