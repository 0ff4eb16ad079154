// Moves the real pointer over an element, and then tries the focus in its place.
import { centreOf, translate, unionOf } from '../../../../core/geometry.js';
import type { AnswerOf, ParamsOf } from '../../../../core/requests.js';
import { pageOf } from '../../../../facts/page.js';
import { locatorFor, nodeAt } from '../../journey/actor.js';
import { addressKey, handleOf, type LiveSnapshot } from '../../snapshot.js';
import { call, callForElements, ifFrameAnswers } from '../../worlds.js';
import { areaAround, keep, type Scene, shoot } from './camera.js';

export async function hoverTriggersOf(live: LiveSnapshot): Promise<number[]> {
  const found = await Promise.all(
    live.worlds.map(async (world) => {
      const work = callForElements(world, 'hoverTriggers');
      const triggers = (await (world.parentFrameId ? ifFrameAnswers(work) : work)) ?? [];
      return triggers.flatMap(
        ([backendNodeId]) => nodeAt(live, addressKey({ ...world, backendNodeId }))?.index ?? [],
      );
    }),
  );
  return found.flat().sort((a, b) => a - b);
}

export async function hover(
  scene: Scene,
  { node, isScripted }: ParamsOf<'hover'>,
): Promise<AnswerOf<'hover'>> {
  const { tab, live } = scene;
  const [element, handle] = [pageOf(live.snapshot).nodes[node], handleOf(live, node)];
  if (!element || !handle) return null;
  const { world } = handle;
  try {
    const own = await call(world, 'startHover', handle, isScripted);
    if (!own) return null;
    const corner = element.root.parent && (await call(world, 'cornerOf', handle));
    const inWindow = corner && (await locatorFor(tab, element).boundingBox());
    const [dx, dy] = corner && inWindow ? [inWindow.x - corner.x, inWindow.y - corner.y] : [0, 0];
    const { x, y } = centreOf(translate(own, dx, dy));
    await tab.page.mouse.move(x, y);
    const { text, controls, boxes } = await call(world, 'readHover', isScripted);
    const shown = [own, ...boxes].map((box) => translate(box, dx, dy));
    const area = text ? areaAround(tab, shown) : undefined;
    const shot = area && (await shoot(tab, area));
    await tab.page.mouse.move(-1, -1);
    if (!text) return null;
    await call(world, 'awaitUnhover');
    const showsOnFocus = await call(world, 'showsOnFocus', text, isScripted);
    const picture = shot && !showsOnFocus ? await keep(scene, shot, unionOf(shown) ?? own) : undefined;
    return { text, controls, showsOnFocus, picture };
  } finally {
    await call(world, 'endHover');
  }
}
