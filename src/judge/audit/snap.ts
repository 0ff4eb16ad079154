// Which element a model's box means. Its boxes are rough, and a fingerprint must not follow their jitter.
import { memoise } from '../../core/collections.js';
import { areaOf, type Box, centreOf, inflate, intersect, shareInside } from '../../core/geometry.js';
import { isPicture } from '../../facts/edges.js';
import { closest, elementOf, isElement, type Page, type PageNode } from '../../facts/page.js';
import { isCovered } from '../../facts/paint.js';
import { backgroundUrlsOf } from '../../facts/pictures.js';
import { nodesIn } from '../../facts/spatial.js';
import { textRunOf, textRunsOf } from '../../facts/text.js';
import { isDrawn, paintedPart } from '../../facts/visibility.js';
import type { Claim } from './claims.js';

/** How far beside the words that it quotes a model's box may lie. */
const SLACK_PX = 24;
/** A picture or a text that fits the box worse than this is only something in it or near it. */
const LEAST_FIT = 0.1;
/** The share of a box that must lie in a picture for the claim to be about its inside. */
const LEAST_SHARE_IN_PICTURE = 0.8;

/** Whether the element shows pixels that the snapshot does not describe. A frame that was read has children. */
const isOpaquePicture = (node: PageNode): boolean =>
  (isPicture(node) && node.tag !== 'svg' && !node.children.some(({ box }) => box)) ||
  (isElement(node) && backgroundUrlsOf(node).length > 0);

/** Case, spacing and punctuation are where an honest reading differs. */
const lettersOf = (text: string): string =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');

const wordsOn = memoise((page: Page): string =>
  lettersOf(
    [
      ...textRunsOf(page).map(({ text }) => text),
      ...page.elements.flatMap(({ value, attrs }) => [value, attrs.placeholder, attrs.value, attrs.alt]),
    ].join(''),
  ),
);

/** An ellipsis in a quote stands for anything. */
export const isOnPage = (page: Page, quoted: string): boolean =>
  quoted.split(/…|\.{3}/).every((part) => wordsOn(page).includes(lettersOf(part)));

/** Shared area over joint area, from 0 to 1. */
function fitOf(a: Box, b: Box): number {
  const shared = areaOf(intersect(a, b));
  return shared && shared / (areaOf(a) + areaOf(b) - shared);
}

export const touchesPicture = (page: Page, box: Box): boolean =>
  nodesIn(page, box).some((node) => isDrawn(node) && isOpaquePicture(node));

/** Whether the box is of a picture's own pixels, with no text of the page over them. */
export function isInPicture(page: Page, box: Box): boolean {
  const nodes = nodesIn(page, box).filter(isDrawn);
  const holds = (node: PageNode) => node.box && shareInside(box, node.box) >= LEAST_SHARE_IN_PICTURE;
  return nodes.some((node) => isOpaquePicture(node) && holds(node)) && !nodes.some(textRunOf);
}

export function snap(page: Page, { kind, text = '' }: Claim, box: Box): PageNode | undefined {
  const quoted = lettersOf(text);
  const near = nodesIn(page, inflate(box, SLACK_PX))
    .filter(isDrawn)
    .flatMap((node) => {
      const part = paintedPart(node);
      return part ? [{ node, part, fit: fitOf(part, box) }] : [];
    })
    // Of wrappers with one box, the innermost is the thing itself.
    .sort((a, b) => b.fit - a.fit || b.node.index - a.node.index);
  const best = (test: (candidate: (typeof near)[number]) => boolean) =>
    near.find((candidate) => test(candidate) && !isCovered(candidate.node))?.node;

  const picture = () =>
    best(
      ({ node, part, fit }) =>
        (node.tag === 'svg' || isOpaquePicture(node)) &&
        (fit >= LEAST_FIT || shareInside(box, part) >= LEAST_SHARE_IN_PICTURE),
    );
  const words = () =>
    best(({ node }) => quoted !== '' && lettersOf(textRunOf(node)?.text ?? '').includes(quoted));
  const node = (kind.about === 'picture' ? picture() : undefined) ?? words() ?? best(({ fit }) => fit > 0);
  // The shapes of a drawing have no lasting names.
  return node && (closest(node, ({ tag }) => tag === 'svg') ?? elementOf(node));
}

/** With no elements to name, a ninth of the screenshot, as in `top left`. */
export function coarsePlaceOf(box: Box, area: Box): string {
  const { x, y } = centreOf(box);
  const third = (share: number) => Math.min(2, Math.max(0, Math.floor(share * 3)));
  const row = ['top', 'middle', 'bottom'][third((y - area.y) / area.h)];
  return `${row} ${['left', 'centre', 'right'][third((x - area.x) / area.w)]}`;
}
