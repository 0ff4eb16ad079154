// The page as people with low vision set it: zoomed, narrow, with larger text or with wider spacing.
import { type Box, intersect, type Size, toPixels, union } from '../../../core/geometry.js';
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
import { nodeAt } from '../journey/actor.js';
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
const PICTURE = { marginPx: 200, tallestPx: 2000, most: 4 };

const TROUBLES: Record<Strain, Trouble[]> = {
  spacing: ['cut', 'overlap'],
  'text-size': ['cut', 'overlap'],
  zoom: ['cut', 'overlap'],
  reflow: ['cut', 'overlap', 'beyond'],
};

/** Bands across the page that hold the first of the troubled boxes. */
function bandsAround(troubles: readonly Box[], snapshot: Snapshot, scale: number): Box[] {
  const [tile = snapshot.area] = tilesOf(snapshot, scale);
  const page = { ...tile, h: snapshot.area.h };
  const tallestPx = Math.min(tile.h, PICTURE.tallestPx);
  const bands: Box[] = [];
  for (const { y, h } of troubles.toSorted((a, b) => a.y - b.y)) {
    const wanted = intersect(
      { ...page, y: y - PICTURE.marginPx, h: Math.min(h + 2 * PICTURE.marginPx, tallestPx) },
      page,
    );
    const last = bands.at(-1);
    if (wanted && last && union(last, wanted).h <= tallestPx) bands.splice(-1, 1, union(last, wanted));
    else if (wanted) bands.push(wanted);
  }
  return bands.slice(0, PICTURE.most).map((band) => toPixels(band));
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
    const troubles = await call(top, 'showTrouble', TROUBLES[strain]);
    if (troubles.length === 0) return 'unharmed';
    const { snapshot, addresses } = await takeSnapshot(tab);
    const screenshots = bandsAround(troubles, snapshot, scale).map((area, place) => ({
      path: `screenshots/${step.name}.${strain}-${place + 1}.png`,
      area,
      scale,
    }));
    for (const { path, area } of screenshots) await save(path, await photograph(tab, snapshot, area));
    const origins = addresses.map((address) => nodeAt(live, addressKey(address))?.index ?? -1);
    return { snapshot, origins, screenshots };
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
