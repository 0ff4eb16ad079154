// What must be on the page, and waiting for it. A wrong reading here would pass without testing anything, so
// a claim is read only when it gives the page's own words or an address.
import type { Action } from '../../../core/journey.js';
import { hasQuote, isQuoted, QUOTED, type Unmask } from './quotes.js';
import { firstReading, type Reading, type Rule, rule, unreadable, whole } from './rule.js';
import { aimAt, readTarget, type Target } from './targets.js';
import { MAX_WAIT_MS, readAddress, readDuration } from './values.js';

const VERIFY =
  'verify|assert|ensure|confirm|expect|validate|make sure|observe|notice|expected(?: result)?|result';
const BE = '(?:is|are|be|been|becomes?|gets?|remains?|stays?|was)(?: (?:now|still|then))?';
const MODAL = '(?:(?:should|must|will|to|has|have) (?:(?:now|still|then) )?)?';
const NOT =
  "(?:(?:is|are|does|do|should|must|will|can)(?: ?not|n['’]t| no longer| never)|not to|to not|no longer)(?: be)?";
const SHOWN = 'visible|shown|displayed|present|there|listed|open|opened|rendered|on (?:the )?(?:screen|page)';
const APPEARS = 'appears?|appeared|shows? up|shows?|exists?|opens?|loads?';
const GONE = 'gone|hidden|absent|invisible|removed|closed|dismissed';
const LEAVES = 'disappears?|disappeared|vanish(?:es)?|go(?:es)? away|closes?';
const SAYS = 'contains?|shows?|displays?|says?|reads?|includes?|has the text|ha(?:s|ve) text';
const WHERE = '(?:in|on|at|from|inside|within)';
const PLACE_WORDS = '(?: (?!(?:and|or|but|with|within|not|order|only|in|after|before|for|when)\\b)\\S+){1,5}';
const PLACE = `(?: any ?more| again)?(?: ${WHERE} (?:(?:the|my)${PLACE_WORDS}|screen|page))?`;
const URL_IS = `${MODAL}(?:${BE}|equals?|contains?|includes?|match(?:es)?|ends? (?:with|in)|starts? with|changes? to|changed to)`;

const QUOTE_THE_WORDS = unreadable(
  'Quote the words that the page shows when this holds: Verify "Order placed" is visible, or Verify "Loading" is gone.',
);
const GIVE_THE_ADDRESS = unreadable(
  'Give a part of the address that other pages lack: Verify the URL contains "/dashboard". Or quote words on that page: Verify "Dashboard" is visible.',
);

/** Words that make an unquoted phrase a claim about the page, not the page's own words. */
const CLAIM =
  /\b(?:is|are|was|were|be|has|have|can|should|does|do|not|no|feels?|looks?|works?|seems?|loads?|match(?:es)?|contains?|shows?|persists?|updates?|correct(?:ly)?|properly|successful(?:ly)?|all|each|every(?:thing)?|nothing|only|both|and|with|that|it|they)\b|[=<>]|\w\.\w+\(|^window\./;
const PART_OF_A_PAGE =
  /\b(?:page|screen|form|panel|list|table|section|sidebar|header|footer|spinner|loader|indicator|errors?|messages?|results?|content|data|fields|buttons|links|items|images?|logo|chart|popup|tooltip|state|layout)$/i;
const URL_QUALITY = /^(?:correct|right|valid|updated|changed|unchanged|different|secure|clean)$/i;
/** One or two characters are somewhere on nearly every page. */
const MIN_CHARS_ANYWHERE = 3;

export const isInEveryAddress = (part: string): boolean => /^(?:https?:?)?\/*$/i.test(part.trim());

function isPagesOwnWords({ target, role, noun, quoted, described }: Target, absent: boolean): boolean {
  if (quoted) return true;
  if (role) return !described || (!absent && role !== 'dialog');
  if (described) return !absent && /field|input|box/.test(noun ?? '') && !CLAIM.test(target);
  // Anything that was never there is absent, so a description would pass.
  if (/^\p{Ll}/u.test(target) && (absent || noun)) return false;
  return (
    !CLAIM.test(target) &&
    !PART_OF_A_PAGE.test(target) &&
    !/^(?:No|All|Each|Every\w*|Nothing|It|An?|Some)\b/.test(target)
  );
}

/** `"A" and "B"`, or `the form with email and password fields`. A label may hold "and", so nothing else is split. */
function listed(subject: string): string[] {
  const items = (list: string) => list.replace(/^both /i, '').split(/,? and |, /i);
  const fields = subject.match(
    /^(?:(?:\S+ ){0,3}form with )?(?:the )?(\S+(?:, \S+)*,? and \S+) fields$/i,
  )?.[1];
  if (fields) return items(fields).map((name) => `the ${name} field`);
  return hasQuote(subject) ? items(subject) : [subject];
}

function expectText(phrase: string, absent: boolean, unmask: Unmask): Reading {
  const [, none, subject = ''] = phrase.match(/^(no (?=.*\p{Co}))?(.*)$/iu) ?? [];
  const parts = listed(subject);
  const targets = parts.flatMap((part) => readTarget(part, unmask) ?? []);
  const isAbsent = absent || none !== undefined;
  if (
    (absent && none) ||
    targets.length < parts.length ||
    !targets.every((target) => isPagesOwnWords(target, isAbsent))
  )
    return QUOTE_THE_WORDS;
  return targets.map((target) => ({ kind: 'expect', ...aimAt(target), ...(isAbsent && { absent: true }) }));
}

function expectUrl(phrase: string, unmask: Unmask, isSure: boolean): Action {
  const part = phrase.match(/^(?:the )?(\S+)(?: page)?$/i)?.[1] ?? '';
  const url = unmask(part);
  const isAddress = isSure
    ? isQuoted(part) || (part === phrase && !URL_QUALITY.test(part))
    : readAddress(url) !== undefined;
  return isAddress && !isInEveryAddress(url) ? { kind: 'expect-url', url } : GIVE_THE_ADDRESS;
}

/** `the heading says "Basket"`. */
function expectWithin(holder: string, text: string, absent: boolean, unmask: Unmask): Reading {
  const isPage = /^(?:the )?(?:page|screen)$/i.test(holder);
  // A field's value and a tab's title are not text on the page.
  const isUnseen = /\b(?:field|input|box|dropdown|url|address|(?:page|tab|document) title)$/i.test(holder);
  if (
    !isPage &&
    (isUnseen || CLAIM.test(holder) || !hasQuote(text) || unmask(text).length < MIN_CHARS_ANYWHERE)
  )
    return QUOTE_THE_WORDS;
  return expectText(isQuoted(text) && /heading$/i.test(holder) ? `${text} heading` : text, absent, unmask);
}

const seeing = (pattern: string, absent: boolean) =>
  rule(pattern, ({ subject = '' }, unmask) => expectText(subject, absent, unmask));

const CLAIMS: readonly Rule[] = [
  rule(
    `(?:the )?(?:(?:current|page|browser) )?(?:url|address bar|path|route) (?:${URL_IS} (?<part>.+)|.+)`,
    ({ part = '' }, unmask) => expectUrl(part, unmask, true),
  ),
  rule(
    `(?:(?:the )?(?:page|browser|app|it) )?${MODAL}(?:(?:am|${BE}) )?(?:a )?(?:(?:redirect(?:ed|s|ion)?|taken|sent|navigat(?:es|ed|ion)) (?:back )?to|(?:lands?|ends? up|arrives?) (?:on|at)|(?:am|${BE}) (?:on|at)) (?<place>.+?)(?: occurs| happens)?`,
    ({ place = '' }, unmask) => expectUrl(place, unmask, false),
  ),
  seeing(`${NOT} see (?<subject>.+?)(?: any ?more)?`, true),
  seeing(`${MODAL}(?:can |still )?sees? (?<subject>.+)`, false),
  seeing(`there (?:${NOT}|${MODAL}${BE} no(?: longer)?) (?<subject>.+)`, true),
  seeing(`there ${MODAL}${BE} (?<subject>.+)`, false),
  seeing(
    `(?<subject>.+?) (?:${NOT} (?:${SHOWN}|${APPEARS}|(?=in |on )\\w+ the \\w+)|${MODAL}(?:${BE} (?:${GONE})|${LEAVES}))${PLACE}`,
    true,
  ),
  rule(`(?<holder>.+?) ${NOT} (?:${SAYS}) (?<text>.+)`, ({ holder = '', text = '' }, unmask) =>
    expectWithin(holder, text, true, unmask),
  ),
  seeing(`(?<subject>.+?) ${MODAL}(?:${BE} (?:${SHOWN}|(?=in )\\w+ the \\w+)|${APPEARS})${PLACE}`, false),
  rule(
    `(?<holder>.+?) ${MODAL}(?:${SAYS}) (?<text>.+)|(?<kind>.*(?:heading|message)) ${MODAL}${BE} (?<words>${QUOTED})`,
    ({ holder, text, kind, words }, unmask) =>
      expectWithin(holder ?? kind ?? '', text ?? words ?? '', false, unmask),
  ),
];

const SUBJECT = /^(?:that |whether |if )?(?:(?:I|we|you|they|(?:the )?user) |(?=I['’]m ))?/i;
const HAS_STATE = whole(`.+ (?:${BE}|${NOT}|should|has|have) .+`);

const readClaim = (claim: string, unmask: Unmask): Reading =>
  firstReading(CLAIMS, claim.replace(SUBJECT, '').replace(/^I['’]m /i, 'am '), unmask);

/** A claim, or only the words to look for: "Verify Order placed". */
function verify(claim: string, unmask: Unmask): Reading {
  const words = claim.replace(/^that /i, '');
  const isDescription =
    !hasQuote(words) && /^(?:\p{Ll}|The )/u.test(words) && !readTarget(words, unmask)?.role;
  return (
    readClaim(claim, unmask) ??
    (isDescription || HAS_STATE.test(words) ? QUOTE_THE_WORDS : expectText(words, false, unmask))
  );
}

function waitFor(phrase: string, unmask: Unmask): Reading {
  const ms = readDuration(phrase.replace(/^(?:about|around) /i, ''));
  if (ms !== undefined)
    return ms <= MAX_WAIT_MS
      ? { kind: 'wait', ms }
      : unreadable(`Wait for at most ${MAX_WAIT_MS / 1000} seconds, or for words: Wait for "Done".`);
  if (/^[\d.]+$/.test(phrase)) return unreadable('Give the unit: Wait 2 seconds, or Wait 500 ms.');
  return readAddress(unmask(phrase))?.includes('/')
    ? expectUrl(phrase, unmask, false)
    : verify(phrase, unmask);
}

export const EXPECTATIONS: readonly Rule[] = [
  rule(
    'wait(?: a (?:moment|bit)| briefly)?|wait (?:for|until) (?:the )?(?:page|app|network|loading|(?:loading )?spinner|loader)(?: (?:to|is|has))?(?: (?:be|fully))?(?: (?:loads?|loaded|reloads?|settles?|idle|ready|finish(?:es|ed)?(?: loading)?|completes?|disappears?|gone))?',
    () => ({ kind: 'wait' }),
  ),
  rule('(?:wait|pause|sleep)(?: for| until| till)? (?<phrase>.+)', ({ phrase = '' }, unmask) =>
    waitFor(phrase, unmask),
  ),
  rule(
    `(?:(?:${VERIFY}):?|check (?:for|(?=that |if |whether ))|see (?=that )|look for) ?(?<= )(?<claim>.+)`,
    ({ claim = '' }, unmask) => verify(claim, unmask),
  ),
  // Without a claim, "check" ticks a box.
  rule('check (?<claim>.+)', ({ claim = '' }, unmask) =>
    /\bcheck ?box$/i.test(claim)
      ? undefined
      : (readClaim(claim, unmask) ?? (HAS_STATE.test(claim) ? QUOTE_THE_WORDS : undefined)),
  ),
];

/** A claim with no verb before it: `"Saved" is visible`, `should see "Saved"`. */
export const BARE_CLAIM: Rule = readClaim;
