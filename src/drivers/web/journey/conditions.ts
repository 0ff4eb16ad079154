// Opens a tab in which a persona's conditions hold.
import type { Browser } from 'playwright-core';
import type { Size } from '../../../core/geometry.js';
import type { Conditions } from '../../../core/persona.js';
import type { Settings } from '../../../core/settings.js';
import { openTab, type Tab } from '../tab.js';
import { attendInterruptions } from './dialogs.js';

const BYTES_PER_MEGABIT = 1e6 / 8;
/** A poor mobile connection. The latency is in milliseconds, the rest in bytes a second. */
const SLOW_NETWORK = {
  offline: false,
  latency: 300,
  downloadThroughput: 1.6 * BYTES_PER_MEGABIT,
  uploadThroughput: 0.75 * BYTES_PER_MEGABIT,
};
/** The most that the settings allow. */
const MAX_DEVICE_SCALE = 4;

export interface WalkTabOptions {
  url: string;
  viewport: Size;
  settings: Settings;
  conditions: Conditions;
}

/** The tab's `viewport` and `settings` are those that result from the conditions. */
export async function openTabFor(browser: Browser, options: WalkTabOptions): Promise<Tab> {
  const { url, settings, conditions } = options;
  const { zoom, viewport = options.viewport, colorScheme = settings.colorScheme } = conditions;
  const tab = await openTab(browser, {
    url,
    viewport: { width: Math.round(viewport.width / zoom), height: Math.round(viewport.height / zoom) },
    settings: {
      ...settings,
      colorScheme,
      deviceScale: Math.min(settings.deviceScale * zoom, MAX_DEVICE_SCALE),
    },
    reducedMotion: conditions.reducedMotion,
    hasTouch: conditions.input === 'touch',
    attend: attendInterruptions,
  });
  if (conditions.network === 'fast') return tab;
  try {
    await tab.cdp.send('Network.enable');
    await tab.cdp.send('Network.emulateNetworkConditions', SLOW_NETWORK);
    return tab;
  } catch (error) {
    await tab.close();
    throw error;
  }
}
