import { uniqueBy } from '../../core/collections.js';
import { differenceOf } from '../../core/colour.js';
import { areaOf, type Box, contains, inflate } from '../../core/geometry.js';
import type { Raster } from '../../core/requests.js';
import { quote } from '../../core/text.js';
import { textColourOf } from '../../facts/colours.js';
import { textOf } from '../../facts/names.js';
import { areNested, isInside, isText, type PageNode } from '../../facts/page.js';
import { fillsItsBox, isOpaque, paintsOver } from '../../facts/paint.js';
import { meetingOf, moveTogether, nodesIn } from '../../facts/spatial.js';
import { paintedPart, visibleElementsOf } from '../../facts/visibility.js';
import { type Ask, defineCheck, type Failure, fail } from '../check.js';
import {
  areOnSeparatePlanes,
  areStacked,
  branchOf,
  coverSymptom,
  isShutOff,
  lifterOf,
  overflowSuspectOf,
  shareOnePlace,
  shiftSuspectsOf,
} from './layering.js';
import { type Lettering, letteringOf, loopAround } from './lettering.js';
import { OFFERS_MORE } from './words.js';

/** About two letters, over half their height. */
const LEAST_ACROSS_EM = 1;
const LEAST_DOWN_SHARE = 0.5;
/** Initials in a stack of avatars, and counts. */
const LONGEST_TOKEN = 3;
/** Letters fill a tenth of their band or more. With less in their colour, a picture hides them. */
const INK = { share: 0.02, difference: 0.15 };
/** Smaller pictures overlap as avatars and icons do. */
const PICTURE = { widthPx: 80, overlapPx: 12 };

interface Covering {
  failure: Failure;
  /** The element at fault, which gets one finding however much it hides. */
  cause: PageNode;
}

const isImage = (node: PageNode): boolean => node.image?.state === 'loaded' || node.tag === 'video';

function showsInk({ data }: Raster, { node }: Lettering): boolean {
  const ink = textColourOf(node);
  let count = 0;
  for (let at = 0; at < data.length; at += 4) {
    const [r = 0, g = 0, b = 0] = data.subarray(at, at + 3);
    if (differenceOf({ r, g, b, a: 1 }, ink) < INK.difference) count++;
  }
  return count >= (data.length / 4) * INK.share;
}

const collide = (top: PageNode, under: PageNode): boolean =>
  fillsItsBox(top) &&
  !areNested(top, under) &&
  moveTogether(top, under) &&
  !areOnSeparatePlanes(top, under) &&
  !loopAround(top) &&
  !isShutOff(under);

function isDeliberate(by: PageNode, { node, text }: Lettering): boolean {
  const lifter = lifterOf(by, node);
  const replacesHolder = lifter?.parent !== undefined && shareOnePlace(lifter, lifter.parent);
  const isWhollyUnder = by.box !== undefined && node.box !== undefined && contains(by.box, node.box, 1);
  const placed = lifterOf(node, by);
  // Cards in a fan and events in a calendar are all placed by hand, and placed text may wait out of sight.
  const isArranged = placed !== undefined && (lifter !== undefined || isWhollyUnder);
  const words = textOf(by);
  return (
    replacesHolder ||
    isArranged ||
    areStacked(by, node) ||
    words.includes(text.trim()) ||
    (lifter !== undefined && OFFERS_MORE.test(words))
  );
}

function hidingOf(line: Lettering, ask: Ask): { by: PageNode; box: Box }[] {
  const { node, fontSizePx } = line;
  if (!isText(node) || (node.text ?? '').trim().length <= LONGEST_TOKEN) return [];
  return nodesIn(node.page, line.box).flatMap((by) => {
    if (!(isOpaque(by) || isImage(by)) || isInside(node, by) || !paintsOver(by, node)) return [];
    const box = meetingOf(node, by, line.box);
    if (!box || box.w < fontSizePx * LEAST_ACROSS_EM || box.h < line.box.h * LEAST_DOWN_SHARE) return [];
    if (!collide(by, node) || isDeliberate(by, line)) return [];
    if (isOpaque(by)) return [{ by, box }];
    const shown = paintedPart(node, box);
    const pixels = shown && ask('pixels', { box: shown });
    return pixels && !showsInk(pixels, line) ? [{ by, box }] : [];
  });
}

function coveredText(line: Lettering, ask: Ask): Covering[] {
  return hidingOf(line, ask)
    .slice(0, 1)
    .map(({ by, box }) => {
      const spill = lifterOf(by, line.node) ? undefined : overflowSuspectOf(line.node, line.box, by);
      const bulge = by.box && overflowSuspectOf(by, by.box, line.node);
      const coveredPx = Math.round(box.w);
      const [byShifts, textShifts] = [shiftSuspectsOf(by, line.node), shiftSuspectsOf(line.node, by)];
      const isTextAtFault = spill !== undefined || (!bulge && byShifts.length === 0);
      const failure = fail(isTextAtFault ? line.node : by, {
        summary: `${isImage(by) ? 'A picture' : 'Another box'} hides ${coveredPx} px of ${quote(line.text)}.`,
        measured: { coveredPx },
        magnitude: areaOf(box),
        box: inflate(box, box.h),
        suspects: [
          ...(spill ? [spill] : []),
          ...byShifts,
          ...(bulge ? [{ node: by, properties: ['width', 'min-width', 'height'] }, bulge] : []),
          ...textShifts,
        ],
        symptom: coverSymptom(by),
      });
      return { failure, cause: spill?.node ?? by };
    });
}

/** A box in the flow that is wider than its own column, and so reaches into the picture in the next. */
function coveredPicture(picture: PageNode): Covering[] {
  if (!picture.box || picture.box.w < PICTURE.widthPx) return [];
  return nodesIn(picture.page, picture.box).flatMap((other) => {
    if (!(isOpaque(other) || isImage(other)) || !collide(other, picture)) return [];
    const box = meetingOf(picture, other);
    const isShifted = shiftSuspectsOf(picture, other).length + shiftSuspectsOf(other, picture).length > 0;
    if (!box || isShifted || Math.min(box.w, box.h) < PICTURE.overlapPx) return [];
    const wide = [picture, other].find((node) =>
      branchOf(node, node === picture ? other : picture).some(
        ({ box: column, style }) =>
          style.display !== 'inline' && column && column.w > 0 && (node.box?.w ?? 0) - column.w >= box.w,
      ),
    );
    if (!wide || !(isImage(other) || textOf(other) !== '')) return [];
    const coveredPx = Math.round(box.w);
    const failure = fail(wide, {
      summary: `It is wider than its column, and overlaps its neighbour by ${coveredPx} px.`,
      measured: { coveredPx },
      magnitude: coveredPx,
      suspects: [{ node: wide, properties: ['width', 'min-width', 'max-width'] }],
    });
    return [{ failure, cause: wide }];
  });
}

export const coveredContent = defineCheck({
  id: 'covered-content',
  title: 'A box or picture hides the content beside it',
  category: 'layout',
  severity: 'medium',
  why: 'Part of the text or picture cannot be seen, and no scrolling or closing brings it back.',
  fix: 'Keep each box inside its own column with `max-width: 100%`, or make room for the one that is positioned.',
  needs: ['page'],

  *run({ page, ask }) {
    const failures = [
      ...letteringOf(page).flatMap((line) => coveredText(line, ask)),
      ...visibleElementsOf(page).filter(isImage).flatMap(coveredPicture),
    ].sort((a, b) => (b.failure.magnitude ?? 0) - (a.failure.magnitude ?? 0));
    for (const { failure } of uniqueBy(failures, ({ cause }) => cause)) yield failure;
  },
});
