// A claim becomes a finding only if it points at something, agrees with the measurements, and is news.
import type { Outcome } from '../../core/evaluation.js';
import { type Box, inflate, shareInside } from '../../core/geometry.js';
import type { DefectKind, Doubt, DropReason } from '../../core/judged.js';
import type { Raster } from '../../core/requests.js';
import { locatorOf } from '../../facts/locator.js';
import { areNested, isPageRoot, type Page, type PageNode } from '../../facts/page.js';
import { isMasked } from '../../facts/visibility.js';
import type { Claim } from './claims.js';
import { isInPicture, isOnPage, snap, touchesPicture } from './snap.js';

/** Takes in the edge of a plain shape that a box fits exactly. */
const EDGE_PX = 4;
/** Per channel, of 255. Compression noise stays below it, and the faintest text does not. */
const BLANK_TOLERANCE = 3;
/** From this share on, two boxes are one place, and a box is on a mask. */
const MOSTLY = 0.5;

/** A measured finding, ignored or not. Its box is in page coordinates. */
export interface Known {
  ruleId: string;
  locator: string;
  box?: Box;
}

export interface Ground {
  /** Absent for a screenshot with no DOM. */
  page?: Page;
  readPixels(box: Box): Promise<Raster | null>;
  known: readonly Known[];
  doubts: readonly Doubt[];
  outcomeOf(ruleId: string): Outcome | undefined;
}

export type Grounded = { dropped: DropReason } | { box: Box; element?: PageNode };

const isBlank = ({ data }: Raster): boolean =>
  data.every((value, index) => Math.abs(value - (data[index % 4] ?? 0)) <= BLANK_TOLERANCE);

/** Masks are painted in pure magenta, by uxray and by Playwright. */
function isMask({ data, width, height }: Raster): boolean {
  let count = 0;
  for (let at = 0; at < data.length; at += 4)
    if (data[at] === 255 && data[at + 1] === 0 && data[at + 2] === 255) count++;
  return count >= MOSTLY * width * height;
}

export function repeats(known: readonly Known[], kind: DefectKind, box?: Box, element?: PageNode): boolean {
  const locator = element && locatorOf(element);
  const isThere = (other: Known) =>
    kind.about === 'page' ||
    other.locator === locator ||
    (box && other.box && Math.max(shareInside(box, other.box), shareInside(other.box, box)) >= MOSTLY);
  return known.some((other) => kind.measuredBy?.includes(other.ruleId) && isThere(other));
}

/** Only checks that ran, and had no doubt about this element, can speak against a claim. */
function isRefuted({ page, doubts, outcomeOf }: Ground, kind: DefectKind, box: Box, element?: PageNode) {
  const { refuted, measuredBy = [] } = kind;
  if (!page || !refuted || (refuted === 'outside-pictures' && isInPicture(page, box))) return false;
  const isDoubted = doubts.some(({ ruleId, node }) => {
    const doubted = page.nodes[node];
    return measuredBy.includes(ruleId) && element && doubted && areNested(doubted, element);
  });
  const hasRun = (id: string) => !['errored', 'skipped', undefined].includes(outcomeOf(id));
  return !isDoubted && measuredBy.some(hasRun) && !measuredBy.some((id) => outcomeOf(id) === 'errored');
}

export async function groundClaim(claim: Claim, ground: Ground): Promise<Grounded> {
  const { kind, box, text } = claim;
  const { page, readPixels, known } = ground;
  const pixels = box && (await readPixels(box));
  if (!box || !pixels) return { dropped: 'outside' };
  const snapped = page && snap(page, claim, box);
  if (isMask(pixels) || (snapped && isMasked(snapped))) return { dropped: 'masked' };
  if (isBlank((await readPixels(inflate(box, EDGE_PX))) ?? pixels)) return { dropped: 'blank' };

  const element = snapped && !isPageRoot(snapped) && kind.about !== 'page' ? snapped : undefined;
  if (repeats(known, kind, box, element)) return { dropped: 'repeated' };
  if (isRefuted(ground, kind, box, element)) return { dropped: 'contradicted' };
  if (page && text && !isOnPage(page, text) && !touchesPicture(page, box)) return { dropped: 'misquoted' };
  return { box, element };
}
