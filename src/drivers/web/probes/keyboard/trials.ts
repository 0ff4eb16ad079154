// Keys that act. They are pressed once a journey is over, with the network cut for as long as the tab lives,
// so that nothing they set off can reach a server or change how the journey went.
import { memoise } from '../../../../core/collections.js';
import type { AnswerOf, ParamsOf } from '../../../../core/requests.js';
import { modalOf } from '../../../../facts/overlays.js';
import { pageOf } from '../../../../facts/page.js';
import { elementBehind, look } from '../../journey/actor.js';
import { handleOf } from '../../snapshot.js';
import type { Tab } from '../../tab.js';
import { call, type World, worldsOf } from '../../worlds.js';
import type { Scene } from './camera.js';

/** Counts what the page has tried outside its document since. */
const cutOff = memoise(async (tab: Tab): Promise<() => number> => {
  let requests = 0;
  await tab.page.route('**/*', (route) => {
    requests += 1;
    return route.abort('aborted').catch(() => {});
  });
  // This also stops sockets, workers and pop-ups.
  await tab.page.context().setOffline(true);
  // The first key makes some pages change their classes, which would pass for a response.
  await tab.page.keyboard.press('Shift');
  const [top] = await worldsOf(tab);
  await call(top, 'nextFrame');
  return () => requests + tab.happenings.length;
});

async function responds(tab: Tab, world: World, act: () => Promise<unknown>): Promise<boolean> {
  const attempts = await cutOff(tab);
  const before = attempts();
  await act();
  return (await call(world, 'hasTrialResponse')) || attempts() > before;
}

export async function ignoredKeys(
  { tab, live, shelf }: Scene,
  { node, keys }: ParamsOf<'ignoredKeys'>,
): Promise<AnswerOf<'ignoredKeys'>> {
  const handle = handleOf(live, node);
  if (!handle || !shelf.step.play) return null;
  const { world } = handle;
  await cutOff(tab);
  const ignored = [];
  for (const key of keys) {
    if (!(await call(world, 'startKeyTrial', handle))) break;
    if (await responds(tab, world, () => tab.page.keyboard.press(key))) continue;
    // A control that has nothing left to do ignores a click too.
    if (!(await call(world, 'startKeyTrial', handle))) break;
    if (await responds(tab, world, () => call(world, 'clickOnTrial'))) ignored.push(key);
  }
  return ignored;
}

export async function pressEscape(
  { tab, live, shelf }: Scene,
  { opener }: ParamsOf<'escape'>,
): Promise<AnswerOf<'escape'>> {
  if (!shelf.step.play) return null;
  await cutOff(tab);
  const [top] = live.worlds;
  const handle = opener === undefined ? undefined : handleOf(live, opener);
  if (handle) {
    const isBusy = modalOf(pageOf((await look(tab)).snapshot));
    if (isBusy || !(await call(handle.world, 'startKeyTrial', handle))) return null;
    if (!(await responds(tab, handle.world, () => tab.page.keyboard.press('Enter'))))
      await call(handle.world, 'clickOnTrial');
    await call(top, 'awaitDialog');
  }
  const now = await look(tab);
  const dialog = modalOf(pageOf(now.snapshot))?.node;
  if (!dialog) return null;
  // The first press may only close a list or a tooltip inside the dialog, or clear a field.
  let closes = false;
  for (let presses = 0; presses < 2 && !closes; presses++) {
    await tab.page.keyboard.press('Escape');
    closes = await call(top, 'hasDialogClosed', elementBehind(now, dialog));
  }
  return { closes, keepsFocus: await call(top, 'isFocusKept') };
}
