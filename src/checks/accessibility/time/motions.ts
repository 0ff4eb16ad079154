// All that moves by itself for more than five seconds, and whether a person can stop it.
import { memoise } from '../../../core/collections.js';
import { areaOf, inflate, intersect } from '../../../core/geometry.js';
import type { LongAnimation } from '../../../core/probes/time.js';
import { nearest } from '../../../facts/dom.js';
import { declaredMessagesOf } from '../../../facts/messages.js';
import { nameOf, textOf } from '../../../facts/names.js';
import { areNested, descendantsOf, isInside, type Page, type PageNode } from '../../../facts/page.js';
import { backgroundUrlsOf } from '../../../facts/pictures.js';
import { isControl, roleOf } from '../../../facts/roles.js';
import { hasLoadingCaption, spinnersOf } from '../../../facts/spinners.js';
import { isReadable } from '../../../facts/text.js';
import { isVisible, reachablePart, visibleElementsOf } from '../../../facts/visibility.js';
import { countWords } from '../../../facts/words/lexicon.js';
import { LOADING } from '../../../facts/words/messages.js';
import { STOPS_MOTION, TAMES_MOTION } from '../../../facts/words/motion.js';
import type { Ask } from '../../check.js';

/** WCAG 2.2.2 allows motion that ends within this time. */
const BRIEF_MOTION_MS = 5000;
/** A smaller thing without words is a status dot, a caret or an icon, which hardly distracts. */
const LEAST_SIDE_PX = 48;
/** Less is a breath or a glow. */
const LEAST_TRAVEL_PX = 12;
const LEAST_MOVING_SHARE = 0.02;
const LONGEST_CONTROL_WORDS = 6;
/** How far a control may be to count as beside the motion. */
const NEARBY_PX = 120;
const MAX_PICTURES = 30;
const MAX_SUBJECTS = 12;
const MAY_BE_ANIMATED = /\.(gif|webp)([?#]|$)|^data:image\/(gif|webp)/i;
const CAROUSEL = /carousel|slideshow|slider|swiper|splide|glide|flickity|ticker|marquee|rotator/i;
const MESSAGE_ID = /^(alert|flash|notice|notification|snackbar|toast|warning)([-_]?(banner|box|message))?$/i;

export interface Motion {
  node: PageNode;
  /** What it does, to follow "It". */
  does: string;
  animation?: LongAnimation;
}

const progressAround = nearest(
  (node) =>
    node.attrs['aria-busy'] === 'true' ||
    roleOf(node) === 'progressbar' ||
    (node.tag !== 'body' &&
      /skeleton|shimmer|placeholder|progress|spinner|\b(pre)?load(er|ing)|animate-(pulse|spin)/i.test(
        `${node.tag} ${node.attrs.class ?? ''}`,
      )),
);

/** WCAG excuses what shows that something is loading. */
export const showsProgress = (node: PageNode): boolean =>
  progressAround(node) !== undefined ||
  spinnersOf(node.page).some((spinner) => isInside(node, spinner)) ||
  hasLoadingCaption(node) ||
  LOADING.leads(textOf(node) || nameOf(node));

export function catchesTheEye(node: PageNode): boolean {
  const part = reachablePart(node);
  return part !== undefined && (Math.min(part.w, part.h) >= LEAST_SIDE_PX || isReadable(textOf(node)));
}

/** Icon buttons often tell what they do only by a class. */
const controlsOf = memoise((page: Page) =>
  page.elements
    .filter((el) => (isControl(el) || el.flags.includes('clickable')) && el.box)
    .map((node) => ({ node, words: nameOf(node) || textOf(node) }))
    .filter(({ words }) => countWords(words) <= LONGEST_CONTROL_WORDS)
    .map(({ node, words }) => {
      const classes = () => [node, ...descendantsOf(node)].map(({ attrs }) => attrs.class ?? '').join(' ');
      return {
        node,
        words: isReadable(words) ? words : classes().replace(/[-_]/g, ' '),
        isLink: roleOf(node) === 'link',
      };
    }),
);

/** Controls are never tried, so one that says that it stops something is taken at its word. */
export function canBeStopped(moving: PageNode): boolean {
  const around = moving.box && inflate(moving.box, NEARBY_PX);
  const isBeside = ({ box }: PageNode) => box && around && intersect(box, around);
  return controlsOf(moving.page).some(({ node, words, isLink }) => {
    if (/^[⏸⏯⏹❚]/u.test(textOf(node))) return true;
    const leadsAway = isLink && !/^(#|javascript:|$)/.test(node.attrs.href ?? '');
    return !leadsAway && (STOPS_MOTION.has(words) || (isBeside(node) && TAMES_MOTION.has(words)));
  });
}

export function animatedMotionsOf(page: Page, ask: Ask): Motion[] {
  return (ask('animations', {}) ?? []).flatMap((animation) => {
    const node = page.nodes[animation.node];
    if (!node || !catchesTheEye(node) || showsProgress(node)) return [];
    if (animation.travelPx >= LEAST_TRAVEL_PX) return [{ node, does: 'moves', animation }];
    const opacities = animation.pseudo ? [] : (animation.looks ?? []).map(({ opacity }) => opacity);
    const blinks = opacities.some((value) => value < 0.2) && opacities.some((value) => value > 0.8);
    return blinks ? [{ node, does: 'blinks', animation }] : [];
  });
}

export const picturesOf = memoise((page: Page): PageNode[] =>
  visibleElementsOf(page)
    .filter((el) =>
      MAY_BE_ANIMATED.test((el.image?.state === 'loaded' ? el.image.url : backgroundUrlsOf(el)[0]) ?? ''),
    )
    .filter(({ box }) => box && Math.min(box.w, box.h) >= LEAST_SIDE_PX)
    .sort((a, b) => areaOf(b.box) - areaOf(a.box))
    .slice(0, MAX_PICTURES),
);

export function playingMotionsOf(page: Page, ask: Ask): Motion[] {
  const pictures = picturesOf(page).filter((node) => {
    const picture = ask('frames', { node: node.index });
    if (!picture || picture.movingShare < LEAST_MOVING_SHARE || showsProgress(node)) return false;
    const roundMs = picture.frames.reduce((sum, { ms }) => sum + ms, 0);
    return picture.rounds === null || roundMs * picture.rounds > BRIEF_MOTION_MS;
  });
  const videos = visibleElementsOf(page).filter((node) => {
    if (node.tag !== 'video' || 'controls' in node.attrs || !catchesTheEye(node)) return false;
    const video = ask('playing', { node: node.index });
    return (
      video && ('loop' in node.attrs || video.seconds === null || video.seconds * 1000 > BRIEF_MOTION_MS)
    );
  });
  return [
    ...pictures.map((node) => ({ node, does: 'is an animated picture that plays' })),
    ...videos.map((node) => ({ node, does: 'is a video that plays' })),
  ];
}

export const outermost = <T extends { node: PageNode }>(items: readonly T[]): T[] =>
  items.filter((item, place) => {
    const holds = ({ node }: T, other: number) =>
      areNested(node, item.node) && (node === item.node ? other < place : node.index < item.node.index);
    return !items.some(holds);
  });

/** What is worth waiting for. Both checks that watch send the same request, so the page is watched once. */
export const subjectsOf = memoise((page: Page) => {
  const isCarousel = (el: PageNode) =>
    CAROUSEL.test(`${el.attrs.class} ${el.attrs['aria-roledescription']}`) &&
    el.tag !== 'body' &&
    catchesTheEye(el) &&
    !descendantsOf(el).some((part) => roleOf(part) === 'slider');
  const carousels = outermost(
    visibleElementsOf(page)
      .filter(isCarousel)
      .map((node) => ({ node })),
  );
  const namedById = visibleElementsOf(page).filter(({ attrs }) => MESSAGE_ID.test(attrs.id ?? ''));
  const messages = [...declaredMessagesOf(page), ...namedById].filter(
    (el) => isReadable(textOf(el)) && isVisible(el) && !showsProgress(el),
  );
  const indexesOf = (items: readonly { node: PageNode }[]) =>
    items.slice(0, MAX_SUBJECTS).map(({ node }) => node.index);
  return {
    carousels: indexesOf(carousels.filter(({ node }) => !canBeStopped(node))),
    messages: indexesOf(outermost(messages.map((node) => ({ node })))),
  };
});
