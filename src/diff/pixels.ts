// What only pixels can tell: the content of pictures, and looks that no stored style accounts for.
import { areaOf, inflate } from '../core/geometry.js';
import { hasBackgroundPicture } from '../facts/colours.js';
import { handedDown } from '../facts/dom.js';
import { lastingFileOf } from '../facts/lasting.js';
import { textOf } from '../facts/names.js';
import { descendantsOf, isInside, isPageRoot, isText, type PageNode } from '../facts/page.js';
import type { Change } from './change.js';
import type { Look } from './look.js';
import type { Matching, Pair } from './match.js';
import { draws, isInSight, isLooping, isPicture, isWidget, isWritten, ownRunsOf, partsOf } from './parts.js';
import { deltaOf, extentOf, isResize, STILL } from './ripples.js';
import { isFilm, type Surroundings, sourceOf, surroundingsOf } from './surroundings.js';
import { differOnlyInTime } from './times.js';

/** The net is cast over small things only, and not over all of a very long page. */
const MAX_NET_AREA_PX = 200_000;
const MAX_NET_ELEMENTS = 400;
/** A time in a drawing may have been this much wider. */
const LABEL_SLACK_PX = 16;

const isRestless = handedDown<boolean>(
  (node) => node.parent,
  (node, outer) => outer || isLooping(node) || node.flags.includes('masked'),
);
const isSteady = ({ before, after }: Pair): boolean =>
  [before, after].every((node) => isInSight(node) && !isRestless(node));
const holdsPicture = (node: PageNode): boolean => isPicture(node) || hasBackgroundPicture(node);
const insidesOf = (node: PageNode): PageNode[] => (node.tag === 'svg' ? descendantsOf(node) : []);
const shapesOf = (node: PageNode): string =>
  insidesOf(node)
    .map(({ attrs }) => attrs.d ?? attrs.points ?? attrs.href ?? '')
    .join('');
const isAnimated = (node: PageNode): boolean =>
  isFilm(node) || insidesOf(node).some(({ tag }) => tag.startsWith('animate'));

function isConfirmed({ needsPixels, node, was, properties }: Change, look: Look): boolean {
  if (!needsPixels || !was) return true;
  const percent = look({ before: was, after: node });
  // With no pixels to go by, a font or a filter is far more likely to show than a z-index.
  return percent === undefined ? /^font-|filter|transform|rotate|scale/.test(`${properties}`) : percent > 0;
}

function pictureChange(pair: Pair, around: Surroundings, look: Look): Change | undefined {
  const { before: was, after: node } = pair;
  const base = { kind: 'picture', node, was, severity: 'medium' } as const;
  if (was.image?.state === 'loaded' && node.image?.state === 'broken')
    return { ...base, phrase: 'no longer loads' };
  if (was.image?.state === 'broken' && node.image?.state === 'loaded')
    return { ...base, phrase: 'now loads' };

  const noun = isPicture(node) ? (/svg|canvas/.test(node.tag) ? 'drawing' : 'picture') : 'background picture';
  const isStretched = isResize(deltaOf(was.box, node.box, STILL));
  // A chart is drawn anew for another size, and what shows through a picture is not the picture.
  if (isStretched && noun === 'drawing') return undefined;
  const isSwapped = sourceOf(was) !== sourceOf(node) || shapesOf(was) !== shapesOf(node);
  if (!isSwapped && (isStretched || around.hasNewGround(pair) || isAnimated(node))) return undefined;
  if (isFilm(node) && isFilm(was) && lastingFileOf(was) === lastingFileOf(node)) return undefined;

  const [oldWords = '', newWords = ''] = [was, node].map((one) => (one.tag === 'svg' ? textOf(one) : ''));
  const hasClock = oldWords !== newWords && differOnlyInTime(oldWords, newWords);
  const labels = (hasClock ? insidesOf(node) : []).flatMap((inner) =>
    isText(inner) && inner.box ? inflate(inner.box, LABEL_SLACK_PX) : [],
  );
  const changedPercent = look(pair, [...around.disturbancesOn(pair), ...labels]);
  const token = `${noun} ${Math.round(node.box?.w ?? 0)}x${Math.round(node.box?.h ?? 0)}`;
  const phrase = `shows another ${noun}`;
  if (changedPercent) {
    return {
      ...base,
      token,
      phrase: `${phrase}: ${changedPercent}% of its pixels differ`,
      measured: { changedPercent },
    };
  }
  const isReshaped = changedPercent === undefined && shapesOf(was) !== shapesOf(node);
  return isReshaped || (oldWords !== newWords && !hasClock) ? { ...base, token, phrase } : undefined;
}

/** The browser animates these by itself. */
const playsAlone = ({ tag, attrs }: PageNode): boolean =>
  tag === 'audio' || (tag === 'progress' && !attrs.value);

/** Only what has not moved by a hair is drawn to the same pixels. */
function isFitForNet(pair: Pair, around: Surroundings): boolean {
  const { before, after } = pair;
  if (extentOf(deltaOf(before.box, after.box, STILL)) > 0 || areaOf(after.box) > MAX_NET_AREA_PX)
    return false;
  if (!draws(after) || isPageRoot(after) || holdsPicture(after) || playsAlone(after)) return false;
  const isInnermost = partsOf(after).length === 0 || ownRunsOf(after).some(isWritten);
  return (
    isInnermost &&
    isSteady(pair) &&
    !around.isMarked(before) &&
    !around.isMarked(after) &&
    !around.hasNewGround(pair)
  );
}

function unexplainedLooks(pairs: Pair[], around: Surroundings, look: Look): Change[] {
  const found = pairs
    .filter((pair) => isFitForNet(pair, around))
    .sort((a, b) => Number(isWidget(b.after)) - Number(isWidget(a.after)))
    .slice(0, MAX_NET_ELEMENTS)
    .sort((a, b) => a.after.index - b.after.index)
    .flatMap((pair): Change[] => {
      const changedPercent = look(pair, around.disturbancesOn(pair));
      if (!changedPercent) return [];
      const phrase = `looks different: ${changedPercent}% of its pixels differ`;
      const { before: was, after: node } = pair;
      return [
        { kind: 'style', node, was, phrase, severity: 'low', token: 'look', measured: { changedPercent } },
      ];
    });
  return found.filter(({ node }, place) => !isInside(found[place + 1]?.node ?? node.root, node));
}

/** `changes` without those that do not show, and with what only the pixels show. */
export function withPixels(matching: Matching, changes: Change[], look: Look): Change[] {
  const shown = changes.filter((change) => isConfirmed(change, look));
  const around = surroundingsOf(matching, shown);
  const pictures = matching.pairs
    .filter((pair) => holdsPicture(pair.before) && holdsPicture(pair.after) && isSteady(pair))
    .flatMap((pair) => pictureChange(pair, around, look) ?? []);
  const known = [...shown, ...pictures];
  return [
    ...known,
    ...unexplainedLooks(matching.pairs, pictures.length > 0 ? surroundingsOf(matching, known) : around, look),
  ];
}
