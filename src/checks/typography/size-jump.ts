import { uniqueBy } from '../../core/collections.js';
import { quote } from '../../core/text.js';
import { isCode, letteredElementsOf, originOf } from '../../facts/lettering.js';
import { childElementsOf, classesOf, isInside, type PageNode } from '../../facts/page.js';
import { oddOnesOut, type Peer, type Peers, peersAmong } from '../../facts/peers.js';
import { MIN_LIKE_SIBLINGS, repeatOf, sizeOf } from '../../facts/repeats.js';
import { roleOf } from '../../facts/roles.js';
import { fontSizeOf } from '../../facts/style.js';
import { authoredTextOf } from '../../facts/wording.js';
import { defineCheck, fail } from '../check.js';
import { TOTAL_WORDS } from './totals.js';

/** A full step of a type scale, such as 16 to 20 px. */
const LEAST_RATIO = 1.24;
/** A size that more than this share of the peers have is a second style, as in a tag cloud. */
const MOST_ODD_SHARE = 0.15;
/** An item this much wider or narrower than the rest has a layout of its own. */
const OTHER_WIDTH_RATIO = 1.15;
const STATES = ['aria-current', 'aria-selected', 'aria-pressed', 'aria-checked', 'aria-level'];

type Trait = (el: PageNode) => unknown;

/** A designer who sets an item apart changes more than its size. A slip changes nothing else. */
const LOOKS: Trait[] = [
  ({ style }) =>
    [style['font-weight'], style['font-style'], style['text-transform'], style['text-align']].join(),
  ({ style }) => style.color,
  ({ style }) => [style['background-color'], style['box-shadow']].join(),
  ({ attrs }) => STATES.map((name) => attrs[name]).join(),
];
/** A class or a data attribute of its own makes an item a variant. */
const variantOf: Trait = (el) =>
  [
    ...classesOf(el),
    el.attrs.size,
    ...Object.keys(el.attrs).filter((name) => name.startsWith('data-')),
  ].join();

const isRow = ({ item }: Peer): boolean => roleOf(item) === 'row';
const isListed = (peer: Peer): boolean =>
  isRow(peer) || peer.item.tag === 'li' || roleOf(peer.item) === 'link';

/** Plain boxes in a row may be a label, a figure and a note. They need more than their tag in common. */
function areAlike(peers: Peers): boolean {
  const [{ item, element }] = peers;
  if (item.tag === 'td' || item.tag === 'th')
    return peers.every((peer) => roleOf(peer.item) === 'columnheader');
  if (item.tag === 'p') return peers.every((peer) => (peer.element.children[0]?.text?.length ?? 0) > 40);
  if (item.tag === 'span' || (item === element && !roleOf(item))) {
    return classesOf(item).length > 0 && peers.every((peer) => variantOf(peer.item) === variantOf(item));
  }
  return Boolean(repeatOf(item) ?? roleOf(item) ?? roleOf(element) ?? element.tag === 'label');
}

/** Whether a trait of the odd one, or of what holds it, sets it apart from peers that do not all differ too. */
function standsOut(odd: Peer, usual: Peers, trait: Trait): boolean {
  return odd.path.some((el, depth) => {
    const values = new Set(usual.map(({ path }) => trait(path[depth] ?? el)));
    return !values.has(trait(el)) && values.size < usual.length;
  });
}

/** Where each peer has a colour class of its own, a size class shows as the one that all but the odd one share. */
function lacksSharedClass({ element }: Peer, usual: Peers): boolean {
  return classesOf(usual[0].element).some(
    (name) =>
      !classesOf(element).includes(name) && usual.every((peer) => classesOf(peer.element).includes(name)),
  );
}

function isDeliberate(odd: Peer, usual: Peers): boolean {
  const [like] = usual;
  const isFirst = odd.item.index < like.item.index;
  const isLast = usual.every(({ item }) => item.index < odd.item.index);
  const isLarger = fontSizeOf(odd.element) > fontSizeOf(like.element);
  const isBeside = usual.some(({ item }) => item.box?.y === odd.item.box?.y);
  // A lead paragraph, a top story or small print.
  if ((isLarger ? isFirst : isLast) && !isListed(odd) && !isBeside && odd.element.tag !== 'label')
    return true;
  if (isLarger && (isLast || isRow(odd)) && TOTAL_WORDS.test(authoredTextOf(odd.item))) return true;

  const widthRatio = (odd.item.box?.w ?? 1) / (like.item.box?.w ?? 1);
  const isCard = sizeOf(odd.item) > 2 && childElementsOf(odd.item).length > 0;
  if (isCard && Math.max(widthRatio, 1 / widthRatio) > OTHER_WIDTH_RATIO) return true;
  // A column's cells are alike whatever their classes are.
  const isVariant = !isRow(odd) && (standsOut(odd, usual, variantOf) || lacksSharedClass(odd, usual));
  return isVariant || LOOKS.some((trait) => standsOut(odd, usual, trait));
}

export const sizeJump = defineCheck({
  id: 'size-jump',
  title: 'Text is much larger or smaller than its like siblings',
  category: 'typography',
  severity: 'low',
  why: 'One item of a set stands out or fades for no reason, which reads as a meaning that it does not have.',
  fix: 'Remove the rule that gives this one item its own `font-size`, or look for `em` sizes that compound.',
  needs: ['page'],

  *run({ page }) {
    const runs = letteredElementsOf(page);
    const elements = [...runs.keys()].filter((el) => !isCode(el));
    const jumps = peersAmong(elements, MIN_LIKE_SIBLINGS).flatMap((peers) => {
      const split = oddOnesOut(peers, ({ element }) => Math.round(fontSizeOf(element)));
      if (!split || split.odd.length > Math.max(1, peers.length * MOST_ODD_SHARE) || !areAlike(peers))
        return [];
      const usualPx = fontSizeOf(split.usual[0].element);
      return split.odd.flatMap((odd) => {
        const sizePx = fontSizeOf(odd.element);
        const ratio = Math.max(sizePx / usualPx, usualPx / sizePx);
        if (ratio < LEAST_RATIO || isDeliberate(odd, split.usual)) return [];
        const origin = originOf(odd.element, 'font-size');
        return [{ odd, sizePx, usualPx, ratio, subject: isInside(origin, odd.item) ? origin : odd.element }];
      });
    });
    for (const { odd, sizePx, usualPx, ratio, subject } of uniqueBy(jumps, ({ subject }) => subject)) {
      const measured = { fontSizePx: Math.round(sizePx), siblingsPx: Math.round(usualPx) };
      yield fail(subject, {
        summary: `${quote(runs.get(odd.element)?.text ?? '')} is ${measured.fontSizePx} px among siblings of ${measured.siblingsPx} px.`,
        measured,
        magnitude: ratio,
        suspects: [{ node: subject, properties: ['font-size'] }],
      });
    }
  },
});
