// From a masked sentence to bare imperatives: `When I type "a" and press Enter.` gives `type "a"` and `press Enter`.
import { hasQuote, QUOTED } from './quotes.js';
import { whole } from './rule.js';

/** After "and", these always start a new step. */
const SURE_VERBS =
  'click|double-click|right-click|tap|press|hit|type|fill|verify|assert|ensure|expect|wait|hover|scroll|navigate|uncheck|untick|tick|should';
/** These also occur in labels, as in "Save and Open File". Some have no rule, and make the sentence unreadable. */
const OTHER_VERBS =
  'go|open|visit|enter|select|choose|pick|check(?! (?:in|out)\\b)|set|clear|upload|attach|accept|dismiss|confirm|see|reload|refresh|make sure|observe|notice|use|search|turn|toggle|submit|close|drag|watch|look|log|sign|add|save|create|delete|remove|change|leave|switch|follow|answer|cancel';
const VERBS = `${SURE_VERBS}|${OTHER_VERBS}`;
const SUBJECT = '(?:I|we|you|they|(?:the |a )?(?:user|visitor|customer))';

const MARKER = /^(?:[-*+•–] )?(?:\[[ x]\] )?(?:(?:step )?\d+[.):] |step \d+ (?:- )?)?/i;
const FILLER =
  /^(?:(?:given|when|then|and|but|now|next|first|finally|also|please|lastly|afterwards|after that)[,:]? )+/i;
const ACTOR = new RegExp(`^${SUBJECT} (?:(?:then|now|also) )?`, 'i');
const INFLECTED = new RegExp(
  `^(?:(go|press|dismiss|refresh|attach|search|switch)es|(verif)ies|(${VERBS})s)(?= |$)`,
  'i',
);
const VERB_AND_COLON =
  /^(click|tap|press|type|enter|fill|select|choose|check|uncheck|hover|scroll|upload|wait(?: for)?|open|visit|go ?to|navigate(?: to)?): /i;
const JOINT = /((?:[,;.]? (?:and then|and|then|but)|[,;.]) )/i;
const STARTS_SURELY = whole(
  `(?:${SUBJECT} )?(?:${SURE_VERBS})(?:e?s)? .+|${SUBJECT} (?:${VERBS}|am|is|are)(?:e?s)? .+`,
);
const STARTS_MAYBE = whole(`(?:${OTHER_VERBS})(?:e?s)? .+|reload|refresh|wait|submit`);
const IS_CLAIM = whole(`(?:${QUOTED}|the ).* (?:is|are|should|appears|disappears|contains|shows)\\b.*`);
const VERIFIES = /^(?:verify|assert|ensure|confirm|expect|make sure|check|wait|should|see)\b/i;

/** Words that say why or how, and change nothing in what is done. */
const ASIDES = [
  / \((?:or|e\.g\.|i\.e\.)[ ,][^()]*\)$/i,
  / without (?:entering|filling|typing|selecting|logging in|signing in)\b.*$/i,
  new RegExp(
    `(?<=^(?:click|tap|press|hover) .*(?:${QUOTED}|\\w (?:button|link|icon|tab))) (?<!the \\w+ )(?:in order )?to [a-z]+\\b.*$`,
    'i',
  ),
  /(?<=^(?:[Cc]lick|[Tt]ap|[Ss]croll) (?!the \w+ to).+) to (?:open|close|submit|see|view|reveal|show|read|start|create|save|resume) (?:the|an?|your|it)\b.*$/,
];

function bare(clause: string): string {
  const plain = clause
    .replace(/^given (?:that )?(?:I am|I['’]m|the user is|we are) (?:on|at) /i, 'go to ')
    .replace(FILLER, '')
    .replace(ACTOR, '')
    .replace(INFLECTED, (_, long?: string, verify?: string, short?: string) => long ?? short ?? `${verify}y`)
    .replace(VERB_AND_COLON, '$1 ');
  return ASIDES.reduce((text, aside) => text.replace(aside, ''), plain);
}

function startsStep(before: string, joint: string, after: string): boolean {
  if (/then|;/i.test(joint) || STARTS_SURELY.test(after)) return true;
  if (IS_CLAIM.test(after))
    return IS_CLAIM.test(before.replace(/^.*?(?=\p{Co}|the )/u, '')) || !VERIFIES.test(bare(before));
  if (!STARTS_MAYBE.test(after) || /\b(?:Yes|No)$/.test(before)) return false;
  if (hasQuote(before.slice(-1)) || hasQuote(after) || joint !== ' and ') return true;
  return /^\p{Ll}/u.test(after) && !/^\S+ (?!the |an? ).*(?:button|link)$/.test(after);
}

/** `Fill A with "x" and B with "y"` is two steps that share a verb. */
function shareVerb(clause: string): string[] {
  const [, verb, rest = ''] =
    clause.match(/^(fill(?: in| out)?|enter|type|set|select|choose|click|check|uncheck|tick) (.+)$/i) ?? [];
  const parts = rest.split(/,? and |, /i);
  const isWhole = /click|check|tick/i.test(verb ?? '')
    ? (part: string) => new RegExp(`^(?:the )?${QUOTED}(?: \\w+)?$`, 'i').test(part) && !/s$/.test(part)
    : (part: string) => /.(?: (?:with|in|into|to|as|from)|:) ./i.test(part);
  return verb && parts.every(isWhole) ? parts.map((part) => `${verb} ${part}`) : [clause];
}

export function clausesOf(masked: string): string[] {
  const sentence = masked.replace(MARKER, '').replace(/(?<!\.)[.;:,]$|(?<=\p{Co})!$/u, '');
  const [first = '', ...rest] = sentence
    .replace(/^(?:first|next|now|then|finally|lastly|after that), /i, '')
    .split(JOINT);
  const clauses = [first];
  for (let index = 0; index < rest.length; index += 2) {
    const [joint = '', after = ''] = rest.slice(index, index + 2);
    const before = clauses.pop() ?? '';
    // `In the Email field, type "a"` is one step.
    const isLeadIn = /^(?:in|into|from|for) /i.test(before) && !before.includes(',') && joint === ', ';
    clauses.push(
      ...(!isLeadIn && startsStep(before, joint, after) ? [before, after] : [before + joint + after]),
    );
  }
  return clauses.map(bare).flatMap(shareVerb);
}
