import { uniqueBy } from '../../core/collections.js';
import { shareInside } from '../../core/geometry.js';
import { bordersOf, fillOf } from '../../facts/colours.js';
import { childElementsOf, descendantsOf, isPseudo, type PageNode } from '../../facts/page.js';
import { follow, kindOf, type Peer, type Peers, peersAmong } from '../../facts/peers.js';
import { backgroundUrlsOf } from '../../facts/pictures.js';
import { sizeOf } from '../../facts/repeats.js';
import { isControl, wordSet } from '../../facts/roles.js';
import { textRunOf } from '../../facts/text.js';
import { isVisible, paintedPart, visibleElementsOf } from '../../facts/visibility.js';
import { defineCheck, fail, requestSymptom, undecided } from '../check.js';
import { withheld } from '../requests.js';

/** Smaller pictures are icons, which an item may well go without. */
const LEAST_SIDE_PX = 28;
/** From this width on, a card's picture is a main part of it. */
const COVER_PX = 100;
/** A file this small only holds the place of a picture. */
const PLACEHOLDER_PX = 2;
const SAME_HEIGHT_SHARE = 0.9;
const DRAWING_TAGS = wordSet('canvas embed iframe object svg video');

const isLoaded = ({ image }: PageNode): boolean => image?.state === 'loaded' && image.width > PLACEHOLDER_PX;
const addressOf = (el: PageNode): string | undefined => el.image?.url ?? backgroundUrlsOf(el)[0];

/** Whether the node shows anything: a picture, or a designed stand-in such as initials, an icon or a shimmer. */
function showsSomething(node: PageNode): boolean {
  if (node.flags.includes('looping') || (isPseudo(node) && node.text)) return true;
  if (!isVisible(node)) return false;
  const { style, tag, image } = node;
  const isPainted = style['background-image'] !== 'none' || style['mask-image'] !== 'none';
  if (image) return isLoaded(node) || image.state === 'pending' || isPainted;
  return isPainted || DRAWING_TAGS.has(tag) || textRunOf(node) !== undefined;
}

const isBlank = (el: PageNode): boolean => ![el, ...descendantsOf(el)].some(showsSomething);
const hasFrame = (el: PageNode): boolean => fillOf(el).a > 0 || Object.keys(bordersOf(el)).length > 0;

function imageFault({ image, attrs }: PageNode): string {
  if (image?.state === 'broken') return 'its image failed to load';
  if (image?.state === 'loaded') return 'its image is a placeholder pixel';
  return attrs['data-src'] ? 'its image was never loaded' : 'its image has no source';
}

/** What `item` has in the place of the pictures of its siblings, if that is a gap. */
function gapIn(
  item: PageNode,
  pictures: Peers,
): { place: PageNode; fault: string; url?: string } | undefined {
  const [like] = pictures;
  const found = follow(item, like);
  const end = found.at(-1) ?? item;
  const place = found.findLast(isVisible) ?? item;
  if (end.image) {
    // Something else may stand over an image that is kept out of sight, such as the initials of an avatar.
    const isReplaced = descendantsOf(item).some(
      (node) => end.box && node.box && showsSomething(node) && shareInside(node.box, end.box) > 0.9,
    );
    if (!end.box || isLoaded(end) || showsSomething(end) || isReplaced) return undefined;
    return { place, fault: imageFault(end), url: end.image.url };
  }
  // Sets in which one file repeats are ticks and marks, and a gap among those has a meaning.
  const isVaried = new Set(pictures.map(({ element }) => addressOf(element))).size * 2 > pictures.length;
  const isCover = (like.element.box?.w ?? 0) >= COVER_PX;
  if (!isVaried && !isCover) return undefined;
  const isSameFrame = kindOf(end) === kindOf(like.path[found.length - 1] ?? like.element);
  // A bare, empty item only fills up a row.
  const isFiller = isBlank(item) && !found.some((el) => hasFrame(el) || isControl(el));
  if (isSameFrame && isBlank(end) && !isFiller) return { place, fault: 'its frame is empty' };
  return isCover && lacksOnlyPicture(item, like, found)
    ? { place: item, fault: 'it has no image' }
    : undefined;
}

/** A card as large as the others, with all that they hold but the picture. `found` is as far as the path goes. */
function lacksOnlyPicture(item: PageNode, like: Peer, found: readonly PageNode[]): boolean {
  const [holder, likeHolder, picture] = [found.at(-1), like.path[found.length - 1], like.path[found.length]];
  if (!holder || !likeHolder || !item.box || !like.item.box) return false;
  const partsOf = (el: PageNode) =>
    childElementsOf(el)
      .filter((child) => child !== picture)
      .map(kindOf)
      .join();
  const isAsLarge = item.box.w === like.item.box.w && item.box.h >= SAME_HEIGHT_SHARE * like.item.box.h;
  return (
    isAsLarge &&
    partsOf(holder) === partsOf(likeHolder) &&
    sizeOf(item) === sizeOf(like.item) - 1 &&
    !isBlank(item)
  );
}

/** The gaps among the siblings of items with pictures, when at least two in three have one. */
function gapsBeside(pictures: Peers) {
  const [{ item }] = pictures;
  const siblings = item.parent ? childElementsOf(item.parent) : [];
  if (siblings.length > 3 * pictures.length) return [];
  const filled = new Set(pictures.map((peer) => peer.item));
  const gaps = siblings
    .filter((el) => !filled.has(el) && kindOf(el) === kindOf(item) && isVisible(el))
    .flatMap((other) => gapIn(other, pictures) ?? []);
  if (2 * gaps.length > pictures.length) return [];
  // The later slides of a carousel are filled when their turn comes.
  return gaps.filter(({ place }) => paintedPart(place)).map((gap) => ({ ...gap, siblings: pictures.length }));
}

export const missingThumbnail = defineCheck({
  id: 'missing-thumbnail',
  title: 'One item of a set has no picture',
  category: 'imagery',
  severity: 'medium',
  why: 'Its siblings each show a picture, so the gap looks like a fault and the item is hard to recognise.',
  fix: 'Supply the picture or mend the code that loads it, and show a designed stand-in for items that have none.',
  needs: ['page', 'network'],

  *run({ page, network }) {
    const pictures = visibleElementsOf(page).filter(
      (el) =>
        (isLoaded(el) || backgroundUrlsOf(el).length > 0) &&
        Math.max(el.box?.w ?? 0, el.box?.h ?? 0) >= LEAST_SIDE_PX,
    );
    const gaps = peersAmong(pictures, 2).flatMap(gapsBeside);

    const unsent = new Set(network.filter(({ outcome }) => outcome === 'withheld').map(({ url }) => url));
    for (const { place, fault, url = '', siblings } of uniqueBy(gaps, ({ place }) => place)) {
      yield unsent.has(url)
        ? undecided(place, withheld('An image'))
        : fail(place, {
            summary: `${siblings} like items show a picture here, but ${fault}.`,
            measured: { siblings },
            explains: [requestSymptom(url)],
          });
    }
  },
});
