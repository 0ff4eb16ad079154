// Banners, alerts and field errors, with the tone that their words have and the tone that their colours have.
import { memoise, uniqueBy } from '../core/collections.js';
import { type Colour, differenceOf, parseColour, toneOf } from '../core/colour.js';
import { backdropOf, bordersOf, fillOf, surfaceOf, textColourOf } from './colours.js';
import { nearest } from './dom.js';
import { descendantsOf, isPageRoot, type Page, type PageNode } from './page.js';
import {
  isCode,
  linesOf,
  type Passage,
  passagesOf,
  readableRunsIn,
  runsIn,
  shownTextOf,
} from './passages.js';
import { isControl, isHeading, roleOf } from './roles.js';
import { hasOwnBox } from './style.js';
import { isVisible, visibleElementsOf } from './visibility.js';
import { isColourful } from './weight.js';
import { countWords } from './words/lexicon.js';
import { FAILED_STATUS, FAILING, HEDGING, LOSING, SUCCEEDING } from './words/messages.js';

export type Tone = 'error' | 'warning' | 'success';

/** What gives a message its colour. */
export interface Tint {
  tone: Tone;
  colour: Colour;
  node: PageNode;
  property: 'background-color' | 'border-color' | 'color' | 'fill';
}

export interface Message {
  node: PageNode;
  /** A `banner` has a box of its own. A `line`, such as a field's error, is bare text. */
  kind: 'banner' | 'line';
  /** Marked up or named as a message. The others are known by their words and their colour. */
  isDeclared: boolean;
  text: string;
  said: Tone | undefined;
  shown: Tint | undefined;
}

const MAX_WORDS = 40;
const MAX_HEIGHT_PX = 240;
/** In OKLCH. The palest tints that design systems put behind messages have about this much. */
const PALEST_CHROMA = 0.01;
/** Pale fills differ from white by about this much, in OKLab. */
const FAINTEST_FILL = 0.008;
const HUES: [Tone, from: number, to: number][] = [
  ['error', 0, 42],
  ['warning', 42, 112],
  ['success', 122, 182],
  ['error', 355, 360],
];
const MESSAGE_HINT =
  /(^|[-_ ])(alert|toast|snackbar|notification|notice|callout|flash|message|feedback|error)( |$)/i;

/** Red, amber or green. */
export function toneOfColour(colour: Colour): Tone | undefined {
  const { chroma, hue } = toneOf(colour);
  return chroma < PALEST_CHROMA ? undefined : HUES.find(([, from, to]) => hue >= from && hue < to)?.[0];
}

/** Whether a text opens with a question, a supposition or an all-clear. Advice after the news may well suppose. */
export function isHedged(text: string): boolean {
  const [statement = ''] = text.split(/(?<=[.!?])\s|[。\n]/);
  return HEDGING.has(statement) || statement.endsWith('?');
}

/** What a text reports. One that reports both, or only supposes, has no tone. */
export function toneOfWords(text: string): Tone | undefined {
  const [fails, succeeds] = [FAILING.has(text) || FAILED_STATUS.is(text), SUCCEEDING.has(text)];
  if (!fails && !succeeds) return undefined;
  if (isHedged(text)) return undefined;
  if (!succeeds || (fails && /\bnot succ/i.test(text))) return 'error';
  return fails || LOSING.has(text) ? undefined : 'success';
}

const hasFill = (el: PageNode): boolean =>
  fillOf(el).a > 0 && differenceOf(surfaceOf(el), backdropOf(el)) >= FAINTEST_FILL;

/** Set off from its surroundings by more than a rule above or below. */
export function isBoxed(el: PageNode): boolean {
  if (!hasOwnBox(el) || isPageRoot(el)) return false;
  const { left, right } = bordersOf(el);
  return hasFill(el) || (left ?? right) !== undefined || el.style['box-shadow'] !== 'none';
}

const isDeclaredMessage = (el: PageNode): boolean =>
  /^(alert|status)$/.test(roleOf(el) ?? '') || MESSAGE_HINT.test(`${el.tag} ${el.attrs.class ?? ''}`);

const hasMessageSize = (el: PageNode): boolean =>
  (el.box?.h ?? 0) <= MAX_HEIGHT_PX && countWords(shownTextOf(el)) <= MAX_WORDS;

const boxAround = nearest(isBoxed);
const declaredAround = nearest(isDeclaredMessage);
const controlAround = nearest(isControl);

/** Where colour may be, from the most telling place to the least. */
function* paintsOf(el: PageNode): Generator<Omit<Tint, 'tone'>> {
  const parts = [el, ...descendantsOf(el)].filter((part) => isVisible(part) && !controlAround(part));
  const box = parts.find((part) => isBoxed(part) && runsIn(part).length === runsIn(el).length);
  if (box && hasFill(box)) yield { node: box, property: 'background-color', colour: surfaceOf(box) };
  const strong: Omit<Tint, 'tone'>[] = [
    ...Object.values(box ? bordersOf(box) : {}).map((colour) => ({
      node: box ?? el,
      property: 'border-color' as const,
      colour,
    })),
    ...[...readableRunsIn(el), ...runsIn(el)]
      .filter(({ node }) => !controlAround(node))
      .map(({ node, element }) => ({
        node: element,
        property: 'color' as const,
        colour: textColourOf(node),
      })),
    ...parts.flatMap((node) => {
      const { fill, stroke } = node.style;
      const colour = node.tag === 'svg' && parseColour(stroke === 'none' ? fill : stroke);
      return colour ? [{ node, property: 'fill' as const, colour }] : [];
    }),
  ];
  yield* strong.filter(({ colour }) => isColourful(colour));
}

/** None where the colours disagree, as with red text on a green card. */
function tintOf(el: PageNode): Tint | undefined {
  const tints = [...paintsOf(el)].flatMap((paint) => {
    const tone = toneOfColour(paint.colour);
    return tone ? [{ ...paint, tone }] : [];
  });
  return tints.every(({ tone }) => tone === tints[0]?.tone) ? tints[0] : undefined;
}

/** The banner that a passage is part of, or else the passage itself. */
function holderOf({ block, runs }: Passage): PageNode {
  // A field's error or a badge shares its line with other text.
  const own = runs.find(({ text }) => runs.length === 1 || toneOfWords(text))?.element ?? block;
  const around = [boxAround(own), declaredAround(own)];
  return around.find((el) => el && hasMessageSize(el)) ?? own;
}

function messageOf(node: PageNode): Message {
  const text = shownTextOf(node);
  const declared = declaredAround(node);
  return {
    node,
    kind: isBoxed(node) ? 'banner' : 'line',
    isDeclared: [declared, ...descendantsOf(node).filter(isDeclaredMessage)].some(
      (el) => el && isVisible(el) && hasMessageSize(el),
    ),
    text,
    said: toneOfWords(linesOf(node).join('\n')),
    shown: tintOf(node),
  };
}

/** In page order. A banner that says nothing is not among them. */
export const messagesOf = memoise((page: Page): Message[] => {
  const passages = passagesOf(page).filter((passage) => {
    const { block, text } = passage;
    const { node } = passage.runs[0];
    if (countWords(text) > MAX_WORDS || controlAround(node) || isCode(node)) return false;
    const declared = declaredAround(node);
    if (declared && hasMessageSize(declared)) return true;
    // A bare heading names a topic.
    const hasTone = toneOfWords(text) ?? passage.runs.some((run) => FAILED_STATUS.is(run.text));
    return hasTone && (!isHeading(block) || isBoxed(holderOf(passage)));
  });
  return uniqueBy(passages.map(holderOf), (node) => node)
    .map(messageOf)
    .filter(({ isDeclared, said, shown }) => isDeclared || (said && shown));
});

/** The elements that are marked up or named as messages, whether or not they say anything. */
export const declaredMessagesOf = memoise((page: Page): PageNode[] =>
  visibleElementsOf(page).filter(isDeclaredMessage),
);
