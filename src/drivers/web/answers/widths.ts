// What the page is like at other widths.
import { breakpointsIn } from '../../../core/breakpoints.js';
import { memoise } from '../../../core/collections.js';
import { pageOf } from '../../../facts/page.js';
import { isVisible } from '../../../facts/visibility.js';
import { addressKey, takeSnapshot } from '../snapshot.js';
import { setViewport, type Tab } from '../tab.js';
import { call, worldsOf } from '../worlds.js';
import type { AnswererFactory } from './answerer.js';

const FOLLOW_FRAMES = 4;

/** From every style sheet, also those of other origins, which scripts may not read. */
export const breakpointsOf = memoise(async (tab: Tab): Promise<number[]> => {
  const cdp = await tab.page.context().newCDPSession(tab.page);
  try {
    await cdp.send('DOM.enable');
    await cdp.send('CSS.enable');
    const { medias } = await cdp.send('CSS.getMediaQueries');
    return breakpointsIn(medias.map(({ text }) => text));
  } finally {
    await cdp.detach();
  }
});

/** Resizes the window and gives scripts a few frames to follow. One that waits for longer is not waited for. */
export async function resizeTo(tab: Tab, width: number): Promise<void> {
  await setViewport(tab, { width, height: tab.viewport.height });
  const [top] = await worldsOf(tab);
  await call(top, 'followScripts', FOLLOW_FRAMES);
}

export const widthAnswerers: AnswererFactory<'breakpoints' | 'layoutAt'> = (tab, live) => ({
  breakpoints: () => breakpointsOf(tab),

  async layoutAt({ width }) {
    const home = tab.viewport.width;
    await resizeTo(tab, width);
    const there = await takeSnapshot(tab).finally(() => resizeTo(tab, home));
    const indexes = new Map(live.addresses.map((address, index) => [addressKey(address), index]));
    return Object.fromEntries(
      pageOf(there.snapshot).elements.flatMap((element) => {
        const here = indexes.get(addressKey(there.addresses[element.index]));
        return here === undefined ? [] : [[here, (isVisible(element) && element.box) || null]];
      }),
    );
  },
});
