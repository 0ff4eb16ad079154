// Where a failure is: the selector that finds it, and the picture that shows it.
import type { Occurrence } from '../../core/finding.js';
import { areaOf, type Box, formatSize, intersect, toPixels, translate } from '../../core/geometry.js';
import type { Screenshot, Step } from '../../core/run.js';
import { FAULTS } from '../../core/walk.js';
import { closest, elementOf, isPageRoot, type PageNode } from '../../facts/page.js';
import { scrollPlanFor } from '../../facts/reveal.js';
import { selectorOf } from '../../facts/selector.js';
import { paintedPart } from '../../facts/visibility.js';
import type { Ask, Failure, Subject } from '../check.js';

type Picture = Pick<Occurrence, 'screenshot' | 'box'>;

export const nodeOf = (subject: Subject): PageNode | undefined =>
  typeof subject === 'object' && 'tag' in subject ? subject : undefined;

/** The tile that holds most of `box`. */
function inTiles(tiles: readonly Screenshot[], box: Box | undefined): Picture | undefined {
  const [best] = tiles
    .map((tile) => ({ tile, part: box && intersect(box, tile.area) }))
    .sort((a, b) => areaOf(b.part) - areaOf(a.part));
  if (!best?.part) return undefined;
  const { path, area, scale } = best.tile;
  return { screenshot: path, box: toPixels(translate(best.part, -area.x, -area.y), scale) };
}

function pictureOf(step: Step, node: PageNode | undefined, faultBox: Box | undefined, ask: Ask): Picture {
  const wholePage = step.screenshots[0] ? { screenshot: step.screenshots[0].path } : {};
  if (!node || (isPageRoot(node) && !faultBox)) return inTiles(step.screenshots, faultBox) ?? wholePage;

  // An element with no size, such as an empty link, is shown by the nearest thing around it that has one.
  const holder = faultBox ? node : closest(node, (at) => areaOf(at.box) > 0);
  const box = faultBox ?? holder?.box;
  if (!holder || !box || (holder !== node && isPageRoot(holder))) return wholePage;
  const revealed =
    scrollPlanFor(holder, box).size > 0 ? ask('reveal', { node: holder.index, box }) : undefined;
  if (revealed) return { screenshot: revealed.screenshot.path, box: revealed.box };
  return inTiles(step.screenshots, paintedPart(holder, box)) ?? wholePage;
}

/** Where the baseline shows a regression. What is new there is shown by the place that it now takes. */
export function formerPictureOf(tiles: readonly Screenshot[], { was, box, subject }: Failure): Picture {
  const node = was?.node ?? nodeOf(subject);
  const holder = node && closest(node, (at) => areaOf(at.box) > 0);
  const ownBox = holder && !isPageRoot(holder) ? holder.box : undefined;
  const place = was?.box ?? (was?.node ? ownBox : (box ?? ownBox));
  return inTiles(tiles, place) ?? { screenshot: tiles[0]?.path };
}

export function occurrenceOf(
  step: Step,
  { subject, box, shownIn, measured }: Failure,
  fingerprint: string,
  ask: Ask,
): Occurrence {
  const node = nodeOf(subject);
  const { selector, frames = [] } = node ? selectorOf(elementOf(node)) : {};
  return {
    url: step.url,
    viewport: formatSize(step.viewport),
    step: step.index,
    walk: step.play?.walk,
    selector: subject === 'page' ? 'html' : selector,
    frames,
    ...(shownIn
      ? (inTiles([shownIn], box) ?? { screenshot: shownIn.path })
      : pictureOf(step, node, box, ask)),
    measured,
    widths: step.variant?.faults?.[fingerprint]?.widths,
    stress: step.variant?.kind === 'long-text' ? 'text' : undefined,
    fault: FAULTS.find((fault) => step.variant?.kind === `fault-${fault}`),
  };
}
