// What came, went, was hidden or changed places.
import { groupBy } from '../core/collections.js';
import { quote } from '../core/text.js';
import { allInside, countBefore } from '../facts/dom.js';
import { semanticClassesOf } from '../facts/lasting.js';
import { labelOf } from '../facts/names.js';
import { descendantsOf, isPseudo, type PageNode } from '../facts/page.js';
import { isControl } from '../facts/roles.js';
import { isDrawn, isVisible } from '../facts/visibility.js';
import { type Change, noiseAt } from './change.js';
import type { Matching, Pair } from './match.js';
import { allPartsOf, drawingPartsOf, drawsBox, isLooping, isShown } from './parts.js';

const HIDING_PROPERTIES = ['display', 'visibility', 'opacity', 'clip-path', 'clip', 'max-height', 'height'];

function nameOf(node: PageNode): string {
  if (!isPseudo(node)) return labelOf(node);
  const words = node.text?.replace(/\p{Private_Use}/gu, '').trim();
  return words ? `generated text ${quote(words)}` : `${node.text ? 'icon' : 'decoration'} (${node.tag})`;
}

const kindOf = (node: PageNode): string => [node.tag, ...semanticClassesOf(node)].join('.');
const isOnlyNoise = (node: PageNode): boolean =>
  allInside(drawingPartsOf(node.page), node).every(({ flags }) => flags.includes('masked'));
const holdsControl = (node: PageNode): boolean =>
  [node, ...descendantsOf(node)].some((part) => isControl(part) && isVisible(part));

/** `wrappers` are unpaired, but hold words or parts that are paired. */
export function comingsAndGoings(matching: Matching, wrappers: ReadonlySet<PageNode>): Change[] {
  const { before, after, pairOf, pairAround } = matching;
  const isNews = (node: PageNode) => {
    if (pairOf(node) || !node.parent || !(pairOf(node.parent) || wrappers.has(node.parent))) return false;
    return wrappers.has(node) ? drawsBox(node) : isShown(node);
  };
  return [...allPartsOf(before), ...allPartsOf(after)].filter(isNews).flatMap((node): Change[] => {
    const holder = pairAround(node);
    // When the holder as a whole appears or goes, that is the change.
    if (!holder || (pairOf(node.parent ?? node) && isHiddenOnOneSide(holder))) return [];
    const isNew = node.page === after;
    if (isOnlyNoise(node) || (isPseudo(node) && isLooping(node))) {
      return [noiseAt(isNew ? node : holder.after, isNew ? undefined : node, 'content')];
    }
    const kind = isNew ? 'added' : 'removed';
    const isWrapper = wrappers.has(node);
    const shared = { kind, token: `${kind} ${kindOf(node)} in ${kindOf(holder.after)}` } as const;
    if (isNew) {
      const phrase = isPseudo(node) ? `gained the ${nameOf(node)}` : 'is new';
      return [{ ...shared, node, phrase, severity: 'medium', push: { reach: 'neighbours' } }];
    }
    return [
      {
        ...shared,
        node: holder.after,
        was: node,
        phrase: `lost its ${nameOf(node)}`,
        severity: !isWrapper && holdsControl(node) ? 'high' : 'medium',
        push: { reach: 'content' },
      },
    ];
  });
}

const takesRoom = (node: PageNode): boolean => isShown(node) || isDrawn(node);
const isHiddenOnOneSide = ({ before, after }: Pair): boolean => takesRoom(before) !== takesRoom(after);

/** Whether the part is out of sight by its own state, rather than empty. */
const isPutAway = (node: PageNode): boolean =>
  !isShown(node) && !isVisible(node) && (!isDrawn(node) || hasContent(node));
const hasContent = (node: PageNode): boolean =>
  [node, ...descendantsOf(node)].some(
    ({ text, image, tag }) => text?.trim() || image || /^(input|svg|canvas)$/.test(tag),
  );

/** Pairs that show on one side only, outermost first. */
export function hidings({ pairs }: Matching): Change[] {
  const changes: Change[] = [];
  let doneUntil = -1;
  for (const { before: was, after: node } of pairs) {
    if (node.index <= doneUntil || isShown(was) === isShown(node)) continue;
    const [shown, unseen] = isShown(was) ? [was, node] : [node, was];
    // A parent that folds up because its only child is hidden leaves the blame to the child.
    const isEmptied = isDrawn(unseen) && descendantsOf(unseen).every((inner) => !isDrawn(inner));
    if (!isPutAway(unseen) || isEmptied) continue;
    doneUntil = node.last;
    if (isOnlyNoise(shown) || ((isLooping(was) || isLooping(node)) && unseen.box)) {
      changes.push(noiseAt(node, was, 'neighbours'));
      continue;
    }
    const isGone = unseen === node;
    changes.push({
      kind: isGone ? 'hidden' : 'added',
      node,
      was,
      phrase: isGone ? 'is now hidden' : 'is no longer hidden',
      severity: isGone ? 'high' : 'medium',
      token: `${isGone ? 'hidden' : 'shown'} ${kindOf(node)}`,
      properties: HIDING_PROPERTIES,
      // What is still drawn may just have been pushed past the edge of a clip.
      push: { reach: 'neighbours', isDoubtful: isDrawn(unseen) },
    });
  }
  return changes;
}

/** The longest run of pairs that kept their order. */
function steadyAmong(siblings: Pair[]): Set<Pair> {
  const ends: PageNode[] = [];
  const previous = new Map<PageNode, PageNode | undefined>();
  for (const { before } of siblings) {
    const length = countBefore(ends, before.index);
    previous.set(before, ends[length - 1]);
    ends[length] = before;
  }
  const steady = new Set<PageNode>();
  for (let node = ends.at(-1); node; node = previous.get(node)) steady.add(node);
  return new Set(siblings.filter(({ before }) => steady.has(before)));
}

export function reorderings({ pairs, pairAround }: Matching): Change[] {
  const shown = pairs.filter(({ before, after }) => isShown(before) && isShown(after));
  return [...groupBy(shown, ({ after }) => pairAround(after))].flatMap(([holder, siblings]) => {
    const natives = siblings.filter(({ before }) => pairAround(before) === holder);
    const steady = steadyAmong(natives);
    return siblings.flatMap((pair, place): Change[] => {
      if (steady.has(pair) || !holder) return [];
      const { before: was, after: node } = pair;
      const origin = pairAround(was) ?? holder;
      const [next, last] = [siblings[place + 1], siblings[place - 1]];
      const beside = next ? `before ${labelOf(next.after)}` : last && `after ${labelOf(last.after)}`;
      const change: Change = {
        kind: 'reordered',
        node,
        was,
        phrase: origin === holder ? `now comes ${beside}` : `is now in ${labelOf(holder.after)}`,
        severity: 'medium',
        token: `reordered ${kindOf(holder.after)}`,
        push: { reach: 'neighbours', isLayoutOnly: true },
      };
      return origin === holder ? [change] : [change, noiseAt(origin.after, origin.before, 'content')];
    });
  });
}
