// What moves, changes or goes away while nobody touches the page.
import { setTimeout as sleep } from 'node:timers/promises';
import { urlsIn } from '../../../core/pictures.js';
import type { LongAnimation, TimeExchanges } from '../../../core/probes/time.js';
import { pageOf } from '../../../facts/page.js';
import { readAnimation } from '../../../io/animation.js';
import type { ProbeFactory } from '../answers/answerer.js';
import { nodeAt } from '../journey/actor.js';
import { addressKey, handleOf } from '../snapshot.js';
import type { Tab } from '../tab.js';
import { call, callForElements, ifFrameAnswers, type World } from '../worlds.js';

const LOOK_EVERY_MS = 150;
/** Long enough for the longest timer that is waited for, and what it starts. */
const WATCH_BUDGET_MS = 12_000;

async function keptUnderReduction(tab: Tab, top: World): Promise<boolean[]> {
  await tab.page.emulateMedia({ reducedMotion: 'reduce' });
  try {
    return await call(top, 'keptAnimations');
  } finally {
    await tab.page.emulateMedia({ reducedMotion: 'no-preference' });
    await call(top, 'calmAnimations');
  }
}

/** From the browser's own copy, so that the page makes no further request. */
async function bytesOf({ cdp, frameId }: World, url: string): Promise<Uint8Array> {
  if (url.startsWith('data:')) return new Uint8Array(await (await fetch(url)).arrayBuffer());
  await cdp.send('Page.enable');
  const { content, base64Encoded } = await cdp.send('Page.getResourceContent', { frameId, url });
  return Buffer.from(content, base64Encoded ? 'base64' : 'utf8');
}

export const timeAnswerers: ProbeFactory<keyof TimeExchanges> = (tab, live) => {
  const [top] = live.worlds;
  const indexOf = (backendNodeId: number | undefined) =>
    nodeAt(live, addressKey({ frameId: top.frameId, backendNodeId }))?.index;

  /** False when the element has left the page, and the browser has let go of it. */
  async function watch(node: number, kind: 'carousel' | 'message'): Promise<boolean> {
    const handle = handleOf(live, node);
    if (handle?.world !== top) return true;
    return (await ifFrameAnswers(call(top, 'watchElement', handle, kind))) !== undefined;
  }

  return {
    async animations() {
      const found = await callForElements(top, 'describeAnimations');
      const kept = found.some(([, { isCss }]) => isCss) ? await keptUnderReduction(tab, top) : [];
      return found.flatMap(([backendNodeId, { isCss, ...animation }], place): LongAnimation[] => {
        const node = indexOf(backendNodeId);
        return node === undefined
          ? []
          : [{ node, ...animation, survivesReduction: isCss ? kept[place] : undefined }];
      });
    },

    async frames({ node }) {
      const handle = handleOf(live, node);
      const shown = pageOf(live.snapshot).nodes[node];
      if (!handle || !shown) return null;
      // The snapshot's address may be shortened or redacted.
      const source = await ifFrameAnswers(call(handle.world, 'pictureSource', handle, null));
      const url = shown.image ? source : urlsIn(source ?? '')[0];
      return url ? ifFrameAnswers(bytesOf(handle.world, url).then(readAnimation)) : undefined;
    },

    async playing({ node }) {
      const handle = handleOf(live, node);
      return handle ? ifFrameAnswers(call(handle.world, 'videoPlaying', handle)) : null;
    },

    async watch({ carousels, messages }) {
      const widths = tab.settings.viewports.map(({ width }) => width);
      if (widths.includes(tab.viewport.width) && tab.viewport.width < Math.max(...widths)) return null;
      const vanished = [];
      for (const node of carousels) await watch(node, 'carousel');
      for (const node of messages) if (!(await watch(node, 'message'))) vanished.push(node);
      await call(top, 'startWatching');

      const deadline = Date.now() + WATCH_BUDGET_MS;
      let isCutShort = false;
      while (!isCutShort && (await call(top, 'lookAgain'))) {
        await sleep(LOOK_EVERY_MS);
        isCutShort = Date.now() > deadline;
      }
      const restless = [];
      for (const [backendNodeId, what] of await callForElements(top, 'watchedElements')) {
        const node = indexOf(backendNodeId);
        if (node === undefined) continue;
        if (what === 'vanished') vanished.push(node);
        else restless.push({ node, what });
      }
      return { restless: restless.sort((a, b) => a.node - b.node), vanished, isCutShort };
    },
  };
};
