// The page as people with low vision set it: zoomed, narrow, with larger text or with wider spacing.
import { type Box, bottomOf, fromSides, type Size, toPixels } from '../../../core/geometry.js';
import {
  type Resizing,
  type Strain,
  type StrainResult,
  WINDOWS,
  type ZoomExchanges,
} from '../../../core/probes/zoom.js';
import type { Snapshot } from '../../../core/snapshot.js';
import type { ProbeFactory } from '../answers/answerer.js';
import type { Trouble } from '../in-page/probes/zoom/screening.js';
import { photograph, tilesOf } from '../screenshot.js';
import { addressKey, takeSnapshot } from '../snapshot.js';
import { startVigil, waitUntilStill } from '../stillness.js';
import { call } from '../worlds.js';

/** A page of more nodes takes seconds to lay out and capture again. */
const MAX_NODES = 30_000;
const FOLLOW_FRAMES = 3;
/** Scripts often follow a resize only after a pause. */
const STILLNESS_MS = 1000;
/** WCAG asks for twice the text size in a desktop window. In a narrower one that would be far more. */
const DESKTOP_WIDTH_PX = 1000;
const PICTURE_MARGIN_PX = 200;

const TROUBLES: Record<Strain, Trouble[]> = {
  spacing: ['cut', 'overlap'],
  'text-size': ['cut', 'overlap'],
  zoom: ['cut', 'overlap'],
  reflow: ['cut', 'overlap', 'beyond'],
};

/** The band of the page around the trouble, as far as one picture holds it. */
function bandAround(trouble: Box, snapshot: Snapshot, scale: number): Box {
  const [tile = snapshot.area] = tilesOf(snapshot, scale);
  const lowest = Math.max(0, snapshot.area.h - 2 * PICTURE_MARGIN_PX);
  const top = Math.min(Math.max(0, trouble.y - PICTURE_MARGIN_PX), lowest);
  const bottom = Math.min(
    Math.max(bottomOf(trouble), top) + PICTURE_MARGIN_PX,
    top + tile.h,
    snapshot.area.h,
  );
  return toPixels(fromSides({ top, bottom, left: tile.x, right: tile.x + tile.w }));
}

export const zoomAnswerers: ProbeFactory<keyof ZoomExchanges> = (tab, live, { step, save }) => {
  const [top] = live.worlds;
  const { deviceScale: scale, viewports } = tab.settings;
  const { width } = live.snapshot.viewport;
  const isTooLarge = live.snapshot.nodes.length > MAX_NODES;
  // A step at none of the run's viewports has no other step to leave anything to.
  const widths = viewports.map((viewport) => viewport.width);
  const others = widths.includes(width) ? widths : [];

  async function capture(strain: Strain): Promise<StrainResult> {
    const trouble = await call(top, 'showTrouble', TROUBLES[strain]);
    if (!trouble) return 'unharmed';
    const { snapshot, addresses } = await takeSnapshot(tab);
    const area = bandAround(trouble, snapshot, scale);
    const path = `screenshots/${step.name}.${strain}.png`;
    await save(path, await photograph(tab, snapshot, area));
    const indexes = new Map(live.addresses.map((address, index) => [addressKey(address), index]));
    const origins = addresses.map((address) => indexes.get(addressKey(address)) ?? -1);
    return { snapshot, origins, screenshot: { path, area, scale } };
  }

  /** Only the page's own window is resized, which costs much less than resizing the browser's. */
  async function resize(viewport: Size): Promise<void> {
    tab.viewport = viewport;
    await tab.cdp.send('Emulation.setDeviceMetricsOverride', {
      ...viewport,
      deviceScaleFactor: scale,
      mobile: false,
    });
    await call(top, 'followScripts', FOLLOW_FRAMES);
  }

  async function lookThrough(strain: Resizing): Promise<StrainResult> {
    await resize(WINDOWS[strain]);
    if (!(await call(top, 'hasNewTrouble', TROUBLES[strain]))) return 'unharmed';
    await waitUntilStill(tab, startVigil(STILLNESS_MS));
    return capture(strain);
  }

  return {
    async restyled({ strain }) {
      const isForWider = width < DESKTOP_WIDTH_PX || others.some((other) => other > width);
      if (strain === 'text-size' && isForWider) return 'elsewhere';
      if (isTooLarge) return 'too-large';
      if (!(await call(top, 'tryRestyling', strain, TROUBLES[strain]))) return 'unharmed';
      return capture(strain).finally(() => call(top, 'endStrain'));
    },

    // From the narrowest viewport: its own checks have seen what is broken on a phone anyway.
    async resized() {
      if (others.some((other) => other < width)) return { zoom: 'elsewhere', reflow: 'elsewhere' };
      if (isTooLarge) return { zoom: 'too-large', reflow: 'too-large' };
      const home = tab.viewport;
      await call(top, 'beginStrain', null);
      try {
        return { zoom: await lookThrough('zoom'), reflow: await lookThrough('reflow') };
      } finally {
        await resize(home);
        await call(top, 'endStrain');
      }
    },
  };
};
