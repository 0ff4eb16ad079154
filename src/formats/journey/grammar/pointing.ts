// Clicks, keys, hovering, scrolling and the browser's dialogs.
import type { Action } from '../../../core/journey.js';
import { readKey } from './keys.js';
import { isQuoted, QUOTED, type Unmask } from './quotes.js';
import { type Reading, type Rule, rule, unreadable, whole } from './rule.js';
import { aimAt, readTarget } from './targets.js';
import { NUMBER, readNumber, readValue } from './values.js';

const MAX_REPEATS = 50;
const REPEATED = whole(`(?<once>.+?) (?:(?<count>${NUMBER}) times|twice)`);
const DIALOG =
  '(?:the |a )?(?:(?:browser|native) )?(?:(?:confirm|confirmation|alert|prompt) )?(?:dialog(?: box)?|alert|prompt|confirm|confirmation)';

export const nameTheTarget = (verb: string): Action =>
  unreadable(
    `Name one control by the words on it, in quotes: ${verb} "Save". For a control without words: ${verb} css=#save.`,
  );

function repeat(phrase: string, read: (once: string) => Action | undefined): Reading {
  const { once, count = '2' } = REPEATED.exec(phrase)?.groups ?? {};
  const action = read(once ?? phrase);
  if (!once || !action) return action;
  const times = readNumber(count);
  const isSensible = Number.isInteger(times) && times >= 1 && times <= MAX_REPEATS;
  return isSensible ? Array(times).fill(action) : unreadable(`Repeat a step 1 to ${MAX_REPEATS} times.`);
}

export function click(phrase: string, unmask: Unmask, double = false): Action {
  const target = readTarget(phrase, unmask);
  return target ? { kind: 'click', ...aimAt(target), ...(double && { double }) } : nameTheTarget('Click');
}

function press(phrase: string, unmask: Unmask): Action | undefined {
  const [, name = '', place] =
    phrase.match(/^(?:the )?(.+?)(?: key| keys| shortcut)?(?: again)?(?: (?:in|on|inside) (.+))?$/i) ?? [];
  const key = readKey(unmask(name.replace(/^key /i, '')));
  // In quotes, and without the word "key", these are more often buttons.
  const isButton =
    isQuoted(name) && /^(?:Delete|Home|End|Insert)$/.test(key ?? '') && !/ key\b/i.test(phrase);
  if (!key || isButton) return undefined;
  if (!place || /^(?:the|your) (?:keyboard|page)$/i.test(place)) return { kind: 'press', key };
  const target = readTarget(place, unmask);
  return target
    ? { kind: 'press', key, target: target.target }
    : unreadable('Name the field: Press Enter in "Search".');
}

/** "Press Escape to close it" says why, which changes nothing. "…until it closes" would. */
const pressFor = (phrase: string, unmask: Unmask): Reading =>
  repeat(phrase.replace(/ to (?!.*\b(?:until|if|through)\b).+/i, ''), (once) => press(once, unmask));

function scrollTo(phrase: string, unmask: Unmask): Action {
  const edge = phrase.match(
    /^(?:the )?(?:very |page )?(top|bottom|end)(?: of (?:the )?(?:page|screen))?(?: to .+)?$/i,
  )?.[1];
  if (edge) return { kind: 'scroll', to: /top/i.test(edge) ? 'top' : 'bottom' };
  if (/^(?:the )?footer$/.test(phrase)) return { kind: 'scroll', to: 'bottom' };
  const target = /^the (?:top|bottom|end) of /i.test(phrase)
    ? undefined
    : readTarget(phrase.replace(/ section$/i, ''), unmask);
  return target ? { kind: 'scroll', to: { target: target.target } } : nameTheTarget('Scroll to');
}

export const POINTING: readonly Rule[] = [
  rule(
    `(?:accept|confirm|ok|approve) ${DIALOG}|(?:click|press) ok (?:in|on) the (?:browser|native) \\w+`,
    () => ({ kind: 'dialog', accept: true }),
  ),
  rule(`(?:dismiss|cancel|reject|decline) ${DIALOG}`, () => ({ kind: 'dialog', accept: false })),
  rule(
    `(?:accept|answer) ${DIALOG} with (?<text>.+)|(?:type|enter) (?<typed>${QUOTED}) in(?:to)? the prompt`,
    ({ text, typed }, unmask) => {
      const answer = readValue(text ?? typed ?? '', unmask);
      return answer === undefined
        ? unreadable('Quote the answer: Answer the prompt with "Fern".')
        : { kind: 'dialog', accept: true, text: answer };
    },
  ),

  rule(
    '(?:right|middle|long|shift|ctrl)[- ]?(?:click|press|tap) .+|(?:press|click|tap) and (?:hold|drag)\\b.*|(?:drag|swipe|pinch) .+',
    () =>
      unreadable(
        'uxray has no such gesture. Reach the same result with a control or a key: Click "More actions", or Press Shift+F10.',
      ),
  ),
  rule('double[- ]?(?:click|tap)(?: on)? (?<phrase>.+)', ({ phrase = '' }, unmask) =>
    click(phrase, unmask, true),
  ),
  rule('(?:press|hit|push) (?<phrase>.+)', ({ phrase = '' }, unmask) => pressFor(phrase, unmask)),
  // One character after these verbs is more likely a label or a value than a key.
  rule('(?:use|send) (?:the (?:keyboard )?shortcut )?(?<phrase>\\S{2}.*)', ({ phrase = '' }, unmask) =>
    pressFor(phrase, unmask),
  ),
  rule(
    '(?:press|hit|push) (?:.+ keys?|(?:the )?(?:(?:ctrl|cmd|alt|shift) ?[+-]|(?:tab|enter|escape) (?:to|until|repeatedly)\\b).*)',
    () => unreadable('Name one key or chord, and how often: Press Enter, Press Ctrl+K or Press Tab 3 times.'),
  ),
  rule(
    '(?:click|tap|press|hit|push|toggle(?!.* (?:on|off)\\b))(?: on)? (?<phrase>.+)',
    ({ phrase = '' }, unmask) => repeat(phrase, (once) => click(once, unmask)),
  ),
  rule(
    `(?:follow|open|activate|expand|collapse|switch to|go to|navigate to) (?<phrase>.+ (?:link|tab|menu|button|dropdown))`,
    ({ phrase = '' }, unmask) => (/^(?:a |the )?new tab$/i.test(phrase) ? undefined : click(phrase, unmask)),
  ),
  rule(
    '(?:hover(?: over| on)?|mouse ?over|point at|move the (?:mouse|pointer|cursor) (?:over|to|onto)) (?<phrase>.+)',
    ({ phrase = '' }, unmask) => {
      const target = readTarget(phrase, unmask);
      return target ? { kind: 'hover', ...aimAt(target) } : nameTheTarget('Hover over');
    },
  ),

  rule('scroll(?: the page)?(?: back)?(?: (?<way>up|down))?(?: the page| a (?:bit|little))?', ({ way }) => ({
    kind: 'scroll',
    to: way?.toLowerCase() === 'up' ? 'up' : 'down',
  })),
  rule(
    'scroll (?:(?:the page|back|all the way|up|down) )*(?:to|until) (?<phrase>.+?)(?: is visible| appears)?|scroll (?<moved>.+) into view',
    ({ phrase, moved }, unmask) => scrollTo(phrase ?? moved ?? '', unmask),
  ),
];
