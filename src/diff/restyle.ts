// Changes of style, each on the element where it was made rather than on those that inherit or follow it.
import { memoise, uniqueBy } from '../core/collections.js';
import type { Style, StyleName } from '../core/styles.js';
import { backdropOf, surfaceOf } from '../facts/colours.js';
import { isInside, type Page, type PageNode } from '../facts/page.js';
import { fontSizeOf } from '../facts/style.js';
import { type Change, noiseAt, type Push } from './change.js';
import type { Floor } from './floors.js';
import type { Matching, Pair } from './match.js';
import { isInSight, isLooping, isShown, isWidget, isWritten, wordsIn } from './parts.js';
import {
  BOX_LAYOUT,
  BOX_PAINT,
  FOCUS_RING,
  INHERITED,
  paintedValues,
  sharedProperties,
  TEXT_LAYOUT,
  TEXT_PAINT,
  TEXT_SHAPE,
  TRANSFORMS,
  UNSURE,
} from './style-roles.js';
import { isScaled, looksDifferent, restylingInWords, tokenFor, valueInWords } from './style-values.js';
import type { Wording } from './texts.js';
import { mayBeUsedValue } from './used-values.js';

interface Restyling {
  pair: Pair;
  property: StyleName;
  push?: Push;
  needsPixels?: boolean;
}

/** Font sizes in one ratio agree to about this share. */
const RATIO_SLACK = 0.002;

const valuesOf = ({ before, after }: Pair, property: StyleName): [string, string] => [
  before.style[property],
  after.style[property],
];
const growthOf = ({ before, after }: Pair): number => fontSizeOf(after) / fontSizeOf(before) || 1;
const focusOf = memoise((page: Page) => page.nodes.find(({ flags }) => flags.includes('focused')));

/** Holds the focus, or stands beside what does, as the drawn box of a styled checkbox. */
function isNearFocus(node: PageNode): boolean {
  const focus = focusOf(node.page);
  if (!focus || /^(html|body)$/.test(focus.tag)) return false;
  return (
    isInside(focus, node) ||
    isInside(node, focus) ||
    [node.index, node.parent?.index].includes(focus.last + 1)
  );
}

/** The pairs of nodes that hold the same letters, so that each is compared in its own style. */
function sameLetters({ before, after }: Wording): Pair[] {
  const olds = before.filter(isWritten);
  const lengthOf = (run: PageNode) => wordsIn(run).replace(/\s/g, '').length;
  let [place, passed, offset] = [0, 0, 0];
  return after.filter(isWritten).flatMap((run) => {
    for (
      let old = olds[place];
      old && place + 1 < olds.length && passed + lengthOf(old) <= offset;
      old = olds[++place]
    ) {
      passed += lengthOf(old);
    }
    offset += lengthOf(run);
    const old = olds[place];
    return old ? [{ before: old, after: run }] : [];
  });
}

export function styleChanges(
  matching: Matching,
  wordings: ReadonlyMap<Pair, Wording>,
  floor: Floor,
): Change[] {
  const { pairs, pairAround } = matching;
  const properties = sharedProperties(matching.before, matching.after);
  const differences = memoise((old: Style) =>
    memoise((now: Style) => properties.filter((name) => old[name] !== now[name])),
  );
  const differencesOf = ({ before, after }: Pair) => differences(before.style)(after.style);
  const [root] = pairs;

  /** The outermost element that has the same change, from which the others inherit it. */
  function sourceOf(start: Pair, property: StyleName): Pair {
    const isSame = (other: Pair) =>
      property === 'font-size'
        ? Math.abs(growthOf(other) - growthOf(start)) < RATIO_SLACK
        : `${valuesOf(other, property)}` === `${valuesOf(start, property)}`;
    if (property === 'font-size' && root && isSame(root)) return root;
    let source = start;
    for (let outer = pairAround(source.after); outer && isSame(outer); outer = pairAround(outer.after))
      source = outer;
    return source;
  }

  /** The change of font size that a length in `em` or `rem` only follows. */
  function leaderOf(pair: Pair, property: StyleName): Restyling | undefined {
    const [old, now] = valuesOf(pair, property);
    const leader = [pair, root].find((by) => by && old.includes('px') && isScaled(old, now, growthOf(by)));
    if (!leader || property === 'font-size') return undefined;
    return {
      pair: sourceOf(leader, 'font-size'),
      property: 'font-size',
      push: { reach: 'heirs', isLayoutOnly: true },
    };
  }

  function ofText(owner: Pair, run: Pair): Restyling[] {
    return differencesOf(run).flatMap((property): Restyling[] => {
      const isLayout = TEXT_LAYOUT.has(property);
      if (!isLayout && !TEXT_PAINT.has(property) && !TEXT_SHAPE.has(property)) return [];
      if (!isLayout && !looksDifferent(property, paintedValues(property, run), surfaceOf(run.after), floor)) {
        return [];
      }
      if (leaderOf(run, property)) return [];
      const isOwn = `${valuesOf(owner, property)}` === `${valuesOf(run, property)}`;
      const pair = isOwn ? sourceOf(owner, property) : run;
      if (TEXT_PAINT.has(property)) return [{ pair, property }];
      // A field's text has no box of its own whose movement could be seen.
      const isInField = isWidget(owner.after) && property === 'text-align';
      // Another font may be listed and never used, and a font may lack a weight.
      const needsPixels = isInField || property === 'font-family' || property === 'font-weight';
      return [
        { pair, property, needsPixels, push: { reach: 'heirs', isLayoutOnly: isLayout && !isInField } },
      ];
    });
  }

  function ofPaint(pair: Pair, property: StyleName): Restyling[] {
    const values = paintedValues(property, pair);
    const isInView = property === 'opacity' || isInSight(pair.after) || !pair.after.parent;
    const behind = /^text-/.test(property) ? surfaceOf(pair.after) : backdropOf(pair.after);
    if (!isInView || !BOX_PAINT[property]?.(pair) || !looksDifferent(property, values, behind, floor))
      return [];
    const isCurrentColour = [pair.before, pair.after].every(
      ({ style }, side) => values[side]?.replaceAll(style.color, '').trim() === '',
    );
    if (isCurrentColour && property.endsWith('-color'))
      return [{ pair: sourceOf(pair, 'color'), property: 'color' }];
    const push: Push | undefined = /^(border-width|list-style-type)$/.test(property)
      ? { reach: 'neighbours' }
      : undefined;
    return [{ pair: INHERITED.has(property) ? sourceOf(pair, property) : pair, property, push }];
  }

  function ofBox(pair: Pair, property: StyleName): Restyling[] {
    const leader = leaderOf(pair, property);
    if (leader) return [leader];
    if (FOCUS_RING.test(property) && isNearFocus(pair.before) !== isNearFocus(pair.after)) return [];
    if (UNSURE.has(property)) return [{ pair, property, needsPixels: true }];
    if (!BOX_LAYOUT.has(property) && !TRANSFORMS.has(property)) return ofPaint(pair, property);

    const isDoubtful = mayBeUsedValue(property, pair, matching);
    if (isDoubtful === 'surely') return [];
    const isTurned =
      TRANSFORMS.has(property) &&
      valuesOf(pair, property).some((value) => !/^(none|matrix\(1, 0, 0, 1,)/.test(value));
    // A turn or a flip, and the padding of a field, can show without moving any box.
    const needsPixels = isTurned || (property === 'padding' && isWidget(pair.after) && !isDoubtful);
    return [
      {
        pair,
        property,
        needsPixels,
        push: { reach: 'neighbours', isLayoutOnly: !needsPixels, isDoubtful: Boolean(isDoubtful) },
      },
    ];
  }

  const restylings = pairs.flatMap((pair): Restyling[] => {
    const { before, after } = pair;
    // An empty spacer draws nothing, and still pushes its neighbours.
    if (!before.box || !after.box || before.flags.includes('masked') || after.flags.includes('masked'))
      return [];
    const isSeen = isShown(before) || isShown(after);
    const wording = wordings.get(pair);
    const own = differencesOf(pair).filter((name) => isSeen || BOX_LAYOUT.has(name));
    return [
      ...own.flatMap((property) => ofBox(pair, property)),
      ...(wording ? sameLetters(wording) : []).flatMap((run) => ofText(pair, run)),
    ];
  });
  const surestFirst = restylings.sort(
    (a, b) => Number(a.push?.isLayoutOnly ?? false) - Number(b.push?.isLayoutOnly ?? false),
  );
  return uniqueBy(surestFirst, ({ pair, property }) => `${pair.after.index} ${property}`).map(changeOf);
}

function changeOf({ pair, property, push, needsPixels }: Restyling): Change {
  const { before: was, after: node } = pair;
  const hasFocusMoved = was.flags.includes('focused') !== node.flags.includes('focused');
  if (isLooping(was) || isLooping(node) || (hasFocusMoved && /color$/.test(property)))
    return noiseAt(node, was, 'heirs');
  const [old, now] = valuesOf(pair, property);
  return {
    kind: 'style',
    node,
    was,
    phrase: restylingInWords(property, old, now),
    severity: /radius|shadow/.test(property) ? 'low' : 'medium',
    token: tokenFor(property, old, now),
    properties: [property],
    measured: { property, before: valueInWords(old), after: valueInWords(now) },
    push,
    needsPixels,
  };
}
