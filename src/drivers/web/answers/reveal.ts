// Pictures of what lies scrolled away inside a pane or a frame.
import type { SavePicture } from '../../../core/evidence.js';
import { inflate, intersect, toPixels, translate } from '../../../core/geometry.js';
import type { AnswerOf, ParamsOf } from '../../../core/requests.js';
import type { Screenshot } from '../../../core/run.js';
import { panesOf } from '../../../facts/clipping.js';
import { type PageNode, pageOf } from '../../../facts/page.js';
import { paintedPartAfter, type ScrollPlan, scrollPlanFor } from '../../../facts/reveal.js';
import { photograph } from '../screenshot.js';
import { handleOf, type LiveSnapshot } from '../snapshot.js';
import type { Tab } from '../tab.js';
import { call } from '../worlds.js';

const MAX_PICTURES_PER_STEP = 24;

async function scrollPanes(live: LiveSnapshot, plan: ScrollPlan, direction: 1 | -1): Promise<void> {
  for (const [pane, { x, y }] of plan) {
    const handle = handleOf(live, pane.index);
    if (handle) await call(handle.world, 'scrollElementBy', handle, x * direction, y * direction);
  }
  await call(live.worlds[0], 'nextFrame');
}

/** Answers `reveal` requests for one step, whose files are named `name`. */
export function createRevealer(tab: Tab, live: LiveSnapshot, name: string, save: SavePicture) {
  const { snapshot } = live;
  const taken = new Map<string, Screenshot>();

  async function take(node: PageNode, plan: ScrollPlan): Promise<Screenshot | undefined> {
    const port = panesOf(node).at(-1)?.port;
    // Half a window around the pane shows where it is on the page.
    const around = port && intersect(inflate(port, snapshot.viewport.height / 2), snapshot.area);
    if (!around || taken.size >= MAX_PICTURES_PER_STEP) return undefined;
    const area = toPixels(around);
    const path = `screenshots/${name}.scrolled-${taken.size + 1}.png`;
    await scrollPanes(live, plan, 1);
    try {
      await save(path, await photograph(tab, snapshot, area, (masked) => paintedPartAfter(plan, masked)));
    } finally {
      await scrollPanes(live, plan, -1);
    }
    return { path, area, scale: tab.settings.deviceScale };
  }

  return async ({ node: index, box }: ParamsOf<'reveal'>): Promise<AnswerOf<'reveal'>> => {
    const node = pageOf(snapshot).nodes[index];
    if (!node) return null;
    const plan = scrollPlanFor(node, box);
    const key = JSON.stringify([...plan].map(([pane, by]) => [pane.index, by]));
    const shown = paintedPartAfter(plan, node, box);
    const screenshot = shown && (taken.get(key) ?? (await take(node, plan)));
    if (!screenshot) return null;
    taken.set(key, screenshot);
    const inside = intersect(shown, screenshot.area);
    return inside
      ? {
          screenshot,
          box: toPixels(translate(inside, -screenshot.area.x, -screenshot.area.y), screenshot.scale),
        }
      : null;
  };
}
