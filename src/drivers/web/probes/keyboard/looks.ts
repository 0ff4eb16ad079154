// Compares each doubtful kind of control with and without the focus, by pixels.
import { groupBy } from '../../../../core/collections.js';
import { type Box, unionOf } from '../../../../core/geometry.js';
import type { FocusLook } from '../../../../core/probes/keyboard.js';
import type { Raster } from '../../../../core/requests.js';
import { call } from '../../worlds.js';
import { areaAround, countChanges, decode, keep, type Scene, type Shot, shoot } from './camera.js';
import type { Focus } from './focus.js';

const MOST_KINDS = 24;
/** A picture is kept where the focus changed so little that a check may want to show it. */
const MOST_KEPT_CHANGE_PX = 16;

export interface Album {
  looks: FocusLook[];
  kinds: Map<string, number>;
  shots: { look: FocusLook; shot: Shot; box: Box; views: Focus['views'] }[];
}

export const newAlbum = (): Album => ({ looks: [], kinds: new Map(), shots: [] });

/** The index of the stop's look. The first of each kind is photographed while it has the focus. */
export async function lookAt({ tab, live }: Scene, album: Album, focus: Focus): Promise<number | undefined> {
  const { doubt, box, views, place } = focus;
  if (!doubt) return undefined;
  const known = album.kinds.get(doubt.kind);
  if (known !== undefined) return known;
  const look: FocusLook = { hasRing: doubt.hasRing, rule: doubt.rule };
  album.kinds.set(doubt.kind, album.looks.length);
  const area = areaAround(tab, place === 'outside' ? doubt.related : [box, ...doubt.related]);
  if (!area) look.changedPx = 0;
  else if (album.shots.length < MOST_KINDS) {
    if (doubt.isScripted) await call(views.at(-1)?.world ?? live.worlds[0], 'restForPicture');
    album.shots.push({ look, shot: await shoot(tab, area), box, views });
  }
  return album.looks.push(look) - 1;
}

/** One picture without the focus serves all the kinds that were seen at one scroll position. */
export async function compareLooks(scene: Scene, { shots }: Album): Promise<void> {
  const byView = groupBy(shots, ({ views }) =>
    views.map(({ world, scrolled }) => world.frameId + scrolled).join(),
  );
  for (const group of byView.values()) {
    const recalled = group.flatMap(({ views }) => views.toReversed());
    await Promise.all(recalled.map(({ world, view }) => call(world, 'recallView', view)));
    const plain = await shoot(scene.tab, unionOf(group.map(({ shot }) => shot.area)) ?? group[0].shot.area);
    let pixels: Promise<Raster> | undefined;
    for (const { look, shot, box } of group) {
      look.changedPx = await countChanges(shot, plain, () => (pixels ??= decode(plain)));
      if (look.changedPx <= MOST_KEPT_CHANGE_PX) look.picture = await keep(scene, shot, box);
    }
  }
}
