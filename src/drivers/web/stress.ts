import type { Tab } from './tab.js';
import { call, inEveryFrame } from './worlds.js';

/** Runs `work` while the page's labels are as long as a translation would make them. */
export async function withLongerLabels<T>(tab: Tab, work: () => Promise<T>): Promise<T> {
  const changes = await inEveryFrame(tab, (world) => call(world, 'lengthenLabels'));
  tab.originalTexts = new Map(changes.flat());
  try {
    return await work();
  } finally {
    tab.originalTexts = undefined;
    await inEveryFrame(tab, (world) => call(world, 'restoreLabels'));
  }
}
