// What only pixels can tell: the content of pictures, and looks that no stored style accounts for.
import { type Box, contains, inflate, intersect, toPixels, translate } from '../core/geometry.js';
import { LIMITS } from '../core/limits.js';
import type { NoiseFloor } from '../core/noise.js';
import type { Raster } from '../core/requests.js';
import { hasBackgroundPicture } from '../facts/colours.js';
import { handedDown } from '../facts/dom.js';
import { textOf } from '../facts/names.js';
import { areNested, descendantsOf, isInside, isPageRoot, isText, type PageNode } from '../facts/page.js';
import { backgroundUrlsOf } from '../facts/pictures.js';
import { spatialIndex } from '../facts/spatial.js';
import { paintedPart } from '../facts/visibility.js';
import type { Change } from './change.js';
import { differs } from './images/index.js';
import type { Matching, Pair } from './match.js';
import { drawingPartsOf, draws, isInSight, isLooping, isPicture, isWidget, partsOf } from './parts.js';
import { deltaOf, extentOf, isResize, STILL, shiftOf } from './ripples.js';
import { differOnlyInTime } from './times.js';
import { JITTER_PX } from './used-values.js';

/** `undefined` is "not yet", and `null` is "not in the screenshots". */
export type ReadPixels = (side: keyof Pair, box: Box) => Raster | null | undefined;

/** Shadows and outlines reach about this far past a box. */
const SPILL_PX = 16;
/** The net is cast over small things only, and not over all of a very long page. */
const MAX_NET_AREA_PX = 200_000;
const MAX_NET_ELEMENTS = 400;

const sourceOf = (node: PageNode): string =>
  [node.image?.url ?? node.attrs.poster ?? '', ...backgroundUrlsOf(node)]
    .join()
    .replace(/https?:\/\/[^/]*/g, '');
const isFilm = (node: PageNode): boolean =>
  node.tag === 'video' || /\.(gif|apng)\b|^data:image\/gif/i.test(sourceOf(node));
const isRestless = handedDown<boolean>(
  (node) => node.parent,
  (node, outer) => outer || isLooping(node) || node.flags.includes('masked'),
);
const holdsPicture = (node: PageNode): boolean => isPicture(node) || hasBackgroundPicture(node);

function blanked(raster: Raster, frame: Box, boxes: Box[]): Raster {
  if (boxes.length === 0) return raster;
  const data = raster.data.slice();
  const bounds = { x: 0, y: 0, w: raster.width, h: raster.height };
  for (const box of boxes) {
    const part = intersect(toPixels(translate(box, -frame.x, -frame.y), raster.width / frame.w), bounds);
    for (let row = 0; part && row < part.h; row++) {
      const start = ((part.y + row) * raster.width + part.x) * 4;
      data.fill(255, start, start + part.w * 4);
    }
  }
  return { ...raster, data };
}

/** Where the browser paints a box: each edge at the nearest whole pixel. */
function snapped({ x, y, w, h }: Box): Box {
  return {
    x: Math.round(x),
    y: Math.round(y),
    w: Math.round(x + w) - Math.round(x),
    h: Math.round(y + h) - Math.round(y),
  };
}

/** `changes` without those that do not show, and with what only the pixels show. */
export function withPixels(
  matching: Matching,
  changes: Change[],
  read: ReadPixels,
  floor: NoiseFloor,
): Change[] {
  const { pairs, pairOf } = matching;

  /** `ignored` is in the newer page's coordinates. */
  function compare({ before, after }: Pair, ignored: Box[] = []) {
    const [old, now] = [before, after].map((node) => {
      const part = paintedPart(node);
      return part && part.y < LIMITS.pageHeightPx ? snapped(part) : undefined;
    });
    if (!old || !now || Math.min(old.w, old.h, now.w, now.h) < 1) return 'unknown';
    const isCutAlike =
      extentOf(deltaOf(deltaOf(before.box, old, STILL), deltaOf(after.box, now, STILL), STILL)) <= 2;
    if (!isCutAlike) return 'unknown';
    const [first, second] = [read('before', old), read('after', now)];
    if (!first || !second) return 'unknown';
    // A box that straddles two screenshots comes back in part.
    if (
      Math.abs(first.height / first.width - old.h / old.w) * old.w > 2 ||
      Math.abs(second.height / second.width - now.h / now.w) * now.w > 2
    )
      return 'unknown';
    const found = differs(blanked(first, now, ignored), blanked(second, now, ignored), floor);
    return (
      found && { share: found.share, box: translate(toPixels(found.box, now.w / second.width), now.x, now.y) }
    );
  }

  const shown = changes.filter(({ needsPixels, node, was, measured }) => {
    if (!needsPixels || !was || isText(node)) return true;
    const verdict = compare({ before: was, after: node });
    return verdict === 'unknown' ? /^font-|filter/.test(`${measured?.property}`) : verdict !== undefined;
  });

  const restless = [matching.before, matching.after].flatMap((page) =>
    page.nodes.filter(
      (node) =>
        isLooping(node) || isFilm(node) || node.flags.some((flag) => flag === 'masked' || flag === 'focused'),
    ),
  );
  const changed = changes.flatMap(({ node, was, kind }) => (kind === 'removed' ? [was] : [node, was]));
  const marked = new Set([...changed, ...restless].filter((node) => node !== undefined));
  const isUnderChange = handedDown<boolean>(
    (node) => node.parent,
    (node, outer) => outer || repainted.has(node),
  );
  const repainted = new Set(
    shown.filter(({ kind, push }) => kind === 'style' && !push?.isLayoutOnly).map(({ node }) => node),
  );
  const searches = [matching.before, matching.after].map((page) =>
    spatialIndex(
      [...new Set([...drawingPartsOf(page), ...[...marked].filter((node) => node.page === page)])],
      (node) => node.box && inflate(node.box, marked.has(node) && !isLooping(node) ? SPILL_PX / 2 : 1),
    ),
  );

  /** What lies on a pair and is itself changed, restless or carried elsewhere, in the newer page's coordinates. */
  function disturbancesOn(pair: Pair): Box[] {
    const shift = shiftOf(pair);
    return [pair.before, pair.after].flatMap((node, side) =>
      (node.box ? (searches[side]?.(node.box) ?? []) : [])
        .filter((other) => {
          const partner = pairOf(other);
          if (isInside(node, other)) return false;
          if (marked.has(other) || !partner) return true;
          return (
            isUnderChange(partner.after) ||
            extentOf(deltaOf(partner.before.box, partner.after.box, shift)) > JITTER_PX
          );
        })
        .flatMap(({ box, style }) => (box ? inflate(box, style['box-shadow'] === 'none' ? 2 : SPILL_PX) : []))
        .map((box) => (side === 0 ? translate(box, shift.x, shift.y) : box)),
    );
  }

  function pictureChange(pair: Pair): Change | undefined {
    const { before: was, after: node } = pair;
    const base = { kind: 'picture', node, was, severity: 'medium' } as const;
    if (was.image?.state === 'loaded' && node.image?.state === 'broken')
      return { ...base, phrase: 'no longer loads' };
    const [oldWords = '', newWords = ''] = [was, node].map((one) => (one.tag === 'svg' ? textOf(one) : ''));
    const hasClock = oldWords !== newWords && differOnlyInTime(oldWords, newWords);
    const isSwapped = sourceOf(was) !== sourceOf(node) || outlineOf(was) !== outlineOf(node);
    // The pixels of a picture also follow its size, and what shows through it.
    const isStretched = isResize(deltaOf(was.box, node.box, STILL));
    const isDisturbed =
      isStretched || isUnderChange(node) || (isFilm(node) && isFilm(was)) || liesOnOther(pair);
    if (
      isDisturbed &&
      !(isSwapped && !(isStretched && node.tag === 'svg') && !(repainted.has(node) && !isPicture(node)))
    )
      return undefined;

    const labels = hasClock
      ? descendantsOf(node).flatMap((inner) =>
          isText(inner) && inner.box ? inflate(inner.box, SPILL_PX) : [],
        )
      : [];
    const verdict = compare(pair, [...disturbancesOn(pair), ...labels]);
    const noun = isPicture(node) ? (node.tag === 'img' ? 'picture' : 'drawing') : 'background picture';
    if (verdict === 'unknown' || !verdict) {
      const isResampled =
        was.image &&
        node.image &&
        was.image.width * node.image.height !== node.image.width * was.image.height &&
        was.image.state === node.image.state;
      const isOther = (oldWords !== newWords && !hasClock) || (verdict === 'unknown' && isResampled);
      return isOther ? { ...base, phrase: `shows another ${noun}` } : undefined;
    }
    const changedPercent = Math.max(1, Math.round(verdict.share * 100));
    return {
      ...base,
      phrase: `shows another ${noun}: ${changedPercent}% of its pixels differ`,
      token: `${noun} ${node.tag} ${Math.round(node.box?.w ?? 0)}x${Math.round(node.box?.h ?? 0)}`,
      measured: { changedPercent },
    };
  }

  /** Whether a pair stands on a gradient or a picture that has moved or stretched beneath it. */
  function liesOnOther(pair: Pair): boolean {
    for (let outer = matching.pairAround(pair.after); outer; outer = matching.pairAround(outer.after)) {
      const slid = deltaOf(outer.before.box, outer.after.box, shiftOf(pair));
      if (outer.after.style['background-image'] !== 'none' && extentOf(slid) > JITTER_PX) return true;
    }
    return false;
  }

  const isSteady = ({ before, after }: Pair) =>
    [before, after].every((node) => isInSight(node) && !isRestless(node));
  const pictures = pairs
    .filter((pair) => holdsPicture(pair.before) && holdsPicture(pair.after) && isSteady(pair))
    .flatMap((pair) => pictureChange(pair) ?? []);
  for (const { node } of pictures) repainted.add(node);

  // Only what has not moved by a hair is drawn to the same pixels.
  const netted = pairs
    .filter((pair) => {
      const { before, after } = pair;
      if (
        !after.box ||
        after.box.w * after.box.h > MAX_NET_AREA_PX ||
        isPageRoot(after) ||
        holdsPicture(after)
      )
        return false;
      if (
        !draws(after) ||
        (partsOf(after).length > 0 && !after.children.some((child) => isText(child) && child.text?.trim()))
      )
        return false;
      const isUnmoved =
        extentOf(deltaOf(before.box, after.box, STILL)) === 0 &&
        contains(after.page.snapshot.area, after.box);
      return (
        isUnmoved &&
        isSteady(pair) &&
        !isUnderChange(after) &&
        !marked.has(after) &&
        !marked.has(before) &&
        !/^(audio|iframe)$/.test(after.tag) &&
        !(after.tag === 'progress' && !after.attrs.value)
      );
    })
    .sort((a, b) => Number(isWidget(b.after)) - Number(isWidget(a.after)))
    .slice(0, MAX_NET_ELEMENTS)
    .sort((a, b) => a.after.index - b.after.index);
  const unexplained: Change[] = [];
  for (const pair of netted) {
    const { before: was, after: node } = pair;
    const isNearPicture = pictures.some(
      (picture) => picture.node.box && node.box && intersect(picture.node.box, node.box),
    );
    if (
      isNearPicture ||
      liesOnOther(pair) ||
      (areNested(node, unexplained.at(-1)?.node ?? was.root) && unexplained.length > 0)
    )
      continue;
    const verdict = compare(pair, disturbancesOn(pair));
    if (!verdict || verdict === 'unknown') continue;
    const changedPercent = Math.max(1, Math.round(verdict.share * 100));
    const phrase = `looks different: ${changedPercent}% of its pixels differ`;
    unexplained.push({
      kind: 'style',
      node,
      was,
      phrase,
      severity: 'low',
      token: 'look',
      measured: { changedPercent },
    });
  }
  return [...shown, ...pictures, ...unexplained];
}

/** The shapes of a drawing, as written. */
const outlineOf = (node: PageNode): string =>
  node.tag === 'svg'
    ? descendantsOf(node)
        .map(({ attrs }) => attrs.d ?? attrs.points ?? '')
        .join('')
    : '';
