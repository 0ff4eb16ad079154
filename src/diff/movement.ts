// Lays each ripple at the door of its cause. One that has no known cause is blamed on where it began.
import { type Box, bottomOf } from '../core/geometry.js';
import { countBefore } from '../facts/dom.js';
import { isInside, isPageRoot, type PageNode } from '../facts/page.js';
import { type Change, noiseAt } from './change.js';
import type { Floor } from './floors.js';
import type { Matching, Pair } from './match.js';
import { drawingPartsOf, drawsBox, isLooping, isShown } from './parts.js';
import {
  deltaOf,
  extentOf,
  isResize,
  type Motion,
  type Ripple,
  ripplesOf,
  STILL,
  shiftOf,
  textBoxOf,
} from './ripples.js';
import type { Wording } from './texts.js';
import { JITTER_PX } from './used-values.js';

const DIRECTIONS = {
  x: ['left', 'right'],
  y: ['up', 'down'],
  w: ['narrower', 'wider'],
  h: ['shorter', 'taller'],
} as const;
const PLACING = ['margin', 'inset', 'transform', 'grid-area', 'justify-self', 'align-self'];

function inWords(delta: Box, axes: (keyof Box)[]): string {
  return axes
    .filter((axis) => Math.abs(delta[axis]) >= 0.5)
    .map((axis) => `${Math.round(Math.abs(delta[axis]))} px ${DIRECTIONS[axis][delta[axis] < 0 ? 0 : 1]}`)
    .join(' and ');
}

function changeOf(motion: Motion, isMove: boolean): Change {
  const { before: was, after: node } = motion.pair;
  const [x = 0, y = 0, w = 0, h = 0] = [motion.x, motion.y, motion.w, motion.h].map(
    (px) => Math.round(px) || 0,
  );
  const how = isMove ? `moved ${inWords(motion, ['x', 'y'])}` : `became ${inWords(motion, ['w', 'h'])}`;
  const sizing = w ? ['width', 'flex-basis', 'flex-grow', 'height'] : ['height', 'aspect-ratio'];
  return {
    kind: isMove ? 'moved' : 'resized',
    node,
    was,
    phrase: motion.isOfText ? `has text that ${how}` : how,
    severity: 'medium',
    token: `${node.tag} ${how}`,
    properties: isMove ? PLACING : sizing,
    measured: isMove ? { rightPx: x, downPx: y } : { widerPx: w, tallerPx: h },
  };
}

const largestOf = (motions: Motion[], size: (motion: Motion) => number): Motion | undefined =>
  motions.reduce<Motion | undefined>(
    (best, motion) => (best && size(best) + JITTER_PX >= size(motion) ? best : motion),
    undefined,
  );

/** Widths are handed down and heights are handed up, so the first is the outermost and the other the innermost. */
function originOf(motions: Motion[], floor: Floor): Motion | undefined {
  const boxes = motions.filter(({ isOfText, pair }) => !isOfText && !isPageRoot(pair.after));
  const [wider = [], taller = []] = (['w', 'h'] as const).map((axis) =>
    boxes.filter((motion) => Math.abs(motion[axis]) >= floor.lengthPx / 2),
  );
  const innermost = taller.filter(
    ({ pair }, place) => !isInside(taller[place + 1]?.pair.after ?? pair.after.root, pair.after),
  );
  const widest = largestOf(wider, ({ w }) => Math.abs(w));
  // A box that shrinks to fit grows by just as much as the one thing in it that did.
  const inside = widest ? wider.filter(({ pair }) => isInside(pair.after, widest.pair.after)) : [];
  const isChain = inside.every(
    ({ pair, w }, place) =>
      isInside(pair.after, inside[place - 1]?.pair.after ?? pair.after) &&
      Math.abs(w - (widest?.w ?? 0)) < JITTER_PX,
  );
  return (
    (isChain ? inside.find(({ pair }) => drawsBox(pair.after)) : undefined) ??
    widest ??
    largestOf(innermost, ({ h }) => Math.abs(h)) ??
    largestOf(
      boxes.filter(({ pair }) => isShown(pair.after)),
      extentOf,
    ) ??
    largestOf(
      motions.filter(({ isOfText }) => isOfText),
      extentOf,
    )
  );
}

/** `changes` without those that only follow or move nothing, and with the movement that none of them explains. */
export function withMovement(
  matching: Matching,
  wordings: ReadonlyMap<Pair, Wording>,
  changes: Change[],
  floor: Floor,
): Change[] {
  const drawing = drawingPartsOf(matching.after);

  /** What can be seen to have moved or changed its size. */
  function displacedBy({ motions }: Ripple): PageNode[] {
    const [first] = motions;
    const holder = first && (first.isOfText ? first.pair : matching.pairAround(first.pair.after));
    const carried = holder ? shiftOf(holder) : STILL;
    const displaced = [];
    let doneUntil = -1;
    for (const {
      pair: { after: top },
    } of motions) {
      const start = countBefore(drawing, Math.max(top.index, doneUntil + 1));
      doneUntil = Math.max(doneUntil, top.last);
      for (const node of drawing.slice(start, countBefore(drawing, top.last + 1))) {
        const pair = matching.pairOf(node);
        if (!pair || isPageRoot(node)) continue;
        const { before, after } = wordings.get(pair) ?? {};
        const boxes = [
          [textBoxOf(before), textBoxOf(after)],
          drawsBox(node) ? [pair.before.box, node.box] : [],
        ];
        const hasMoved = boxes.some(([old, now]) =>
          [carried, STILL].every((by) => extentOf(deltaOf(old, now, by)) >= floor.lengthPx - JITTER_PX / 2),
        );
        if (hasMoved) displaced.push(node);
      }
    }
    return displaced;
  }

  function blamed({ motions, causes }: Ripple): Change[] {
    const sure = causes.filter(({ push }) => !push?.isDoubtful);
    if (sure.length > 0) return sure;
    const origin = originOf(motions, floor);
    // A margin that made its parent grow comes before the parent.
    const pushers = causes.filter(
      ({ node, properties, kind }) =>
        kind !== 'style' ||
        (properties?.[0] === 'margin' &&
          origin &&
          Math.abs(origin.w) < JITTER_PX &&
          isInside(node, origin.pair.after)),
    );
    if (pushers.length > 0 || !origin) return pushers;
    const isMove = !isResize(origin) || inWords(origin, ['w', 'h']) === '';
    const details = isMove ? causes.filter(({ node }) => node === origin.pair.after) : [];
    return details.length > 0 ? details : [changeOf(origin, isMove)];
  }

  const restless = matching.pairs
    .filter(({ before, after }) =>
      [before, after].some((node) => isLooping(node) || node.flags.includes('masked')),
    )
    .filter(({ before, after }) => isResize(deltaOf(before.box, after.box, STILL)))
    .map(({ before, after }) => noiseAt(after, before, 'content'));

  const settled = ripplesOf(matching, wordings, [...changes, ...restless]).flatMap((ripple): Change[] => {
    const displaced = displacedBy(ripple);
    if (displaced.length === 0) return ripple.causes.filter(({ push }) => !push?.isLayoutOnly);
    const own = new Map(
      ripple.motions.filter(({ isOfText }) => !isOfText).map((motion) => [motion.pair.after, motion]),
    );
    const causes = blamed(ripple);
    const lead = causes.find(({ isNoise }) => !isNoise);
    return causes.flatMap((cause) => {
      const motion = own.get(cause.node);
      const isPlaced =
        cause.kind === 'style' && cause.push?.reach === 'neighbours' && cause.push.isLayoutOnly;
      const isMove = motion && isPlaced && !isResize(motion) && extentOf(motion) >= floor.lengthPx;
      // The size of a box shows that a change to it is visible.
      const needsPixels = cause.needsPixels && !(motion && isResize(motion));
      const told = {
        ...cause,
        needsPixels,
        followers: cause === lead ? followersOf(cause, displaced) : undefined,
      };
      return isMove && cause.properties?.[0] !== 'padding'
        ? [{ ...changeOf(motion, true), token: cause.token, properties: cause.properties }, told]
        : [told];
    });
  });
  return [...changes.filter(({ push }) => !push), ...settled];
}

function followersOf({ node, was, kind }: Change, displaced: PageNode[]): Change['followers'] {
  const isOwn = (other: PageNode) => isInside(node, other) || (kind !== 'removed' && isInside(other, node));
  const others = displaced.filter((other) => !isOwn(other));
  const box = kind === 'removed' ? was?.box && { ...was.box, h: 0 } : node.box;
  const areBelow = box !== undefined && others.every((other) => bottomOf(other.box ?? box) > bottomOf(box));
  return others.length > 0 ? { count: others.length, areBelow } : undefined;
}
