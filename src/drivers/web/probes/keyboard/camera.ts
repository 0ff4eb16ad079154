// Pictures of a part of the window, as it is scrolled now.
import { type Box, inflate, intersect, toPixels, translate, unionOf } from '../../../../core/geometry.js';
import type { FocusPicture } from '../../../../core/probes/keyboard.js';
import type { Raster } from '../../../../core/requests.js';
import { pageOf } from '../../../../facts/page.js';
import { decodeImage } from '../../../../io/image.js';
import type { ProbeFactory } from '../../answers/answerer.js';
import { isPrivate, shootArea } from '../../screenshot.js';
import type { LiveSnapshot } from '../../snapshot.js';
import type { Tab } from '../../tab.js';

/** An indicator lies this near to its control, and a picture with this much around it shows where it is. */
const AROUND_PX = 100;
/** A change of less than this, from 0 to 255 in each channel, is lost on the eye. */
const FAINTEST_CHANGE = 6;

/** What a probe works with. */
export interface Scene {
  tab: Tab;
  live: LiveSnapshot;
  shelf: Parameters<ProbeFactory<never>>[2];
  /** How many pictures have been kept. */
  kept: number;
}

export interface Shot {
  png: Buffer;
  /** In the window. */
  area: Box;
  /** Of the window on the page. */
  scroll: { x: number; y: number };
}

/** The part of the window around some boxes. */
export function areaAround({ viewport }: Tab, boxes: readonly Box[]): Box | undefined {
  const window = { x: 0, y: 0, w: viewport.width, h: viewport.height };
  const shown = unionOf(boxes.flatMap((box) => intersect(inflate(box, 1), window) ?? []));
  return shown && intersect(toPixels(inflate(shown, AROUND_PX)), window);
}

export async function shoot(tab: Tab, area: Box): Promise<Shot> {
  const { pageX: x, pageY: y } = (await tab.cdp.send('Page.getLayoutMetrics')).cssLayoutViewport;
  return { png: await shootArea(tab, translate(area, x, y)), area, scroll: { x, y } };
}

/** Stores a shot as evidence of `box`. What must be masked has moved by now, so such a page keeps none. */
export async function keep(
  scene: Scene,
  { png, area, scroll }: Shot,
  box: Box,
): Promise<FocusPicture | undefined> {
  const { tab, live, shelf } = scene;
  const shown = intersect(box, area);
  if (!shown || pageOf(live.snapshot).nodes.some(isPrivate)) return undefined;
  scene.kept += 1;
  const path = `screenshots/${shelf.step.name}.keyboard-${scene.kept}.png`;
  const scale = tab.settings.deviceScale;
  await shelf.save(path, png);
  const onPage = (inWindow: Box) => translate(inWindow, scroll.x + live.snapshot.area.x, scroll.y);
  return { shownIn: { path, area: onPage(area), scale }, box: onPage(toPixels(shown)) };
}

export const decode = ({ png }: Shot): Promise<Raster> => decodeImage(png, 'a screenshot');

/** How many CSS pixels of `part` differ from the same place in `whole`, which holds it. */
export async function countChanges(
  part: Shot,
  whole: Shot,
  wholePixels: () => Promise<Raster>,
): Promise<number> {
  if (part.png.equals(whole.png)) return 0;
  const [a, b] = await Promise.all([decode(part), wholePixels()]);
  const scale = a.width / part.area.w;
  const left = Math.round((part.area.x - whole.area.x) * scale);
  const top = Math.round((part.area.y - whole.area.y) * scale);
  let changed = 0;
  for (let y = 0; y < Math.min(a.height, b.height - top); y++) {
    for (let x = 0; x < Math.min(a.width, b.width - left); x++) {
      const [i, j] = [(y * a.width + x) * 4, ((y + top) * b.width + x + left) * 4];
      for (let channel = 0; channel < 3; channel++) {
        if (Math.abs((a.data[i + channel] ?? 0) - (b.data[j + channel] ?? 0)) < FAINTEST_CHANGE) continue;
        changed += 1;
        break;
      }
    }
  }
  return Math.round(changed / scale ** 2);
}
