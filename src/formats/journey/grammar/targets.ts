// From a noun phrase, such as `the blue Save button in the header`, to the label that it names.
import { hasQuote, isQuoted, QUOTED, type Unmask } from './quotes.js';
import { whole } from './rule.js';

export interface Target {
  target: string;
  role?: string;
  /** The word for its kind, such as `dropdown`, in lower case. */
  noun?: string;
  quoted: boolean;
  /** It follows "the" in lower case, as in "the spinner": more likely a description than the page's words. */
  described: boolean;
}

/** Fields get no role: a person's "field" may be any of half a dozen, and a password field has none. */
const ROLE_NOUNS: [nouns: string, role?: string][] = [
  ['radio button|radio option|radio', 'radio'],
  ['menu item|menuitem|menu option|menu entry'],
  ['icon button|toggle button|menu button|button|btn', 'button'],
  ['hyperlink|link', 'link'],
  ['checkbox|check box|tick box|tickbox', 'checkbox'],
  ['tab', 'tab'],
  ['heading|headline', 'heading'],
  ['dialog box|dialog|modal', 'dialog'],
  ['(?:text|input|form) field|text ?box|text ?area|input box|file input|field|input|box'],
  ['drop-?down(?: menu| list)?|drop down|select box|select|combo ?box|picker|menu'],
  ['toggle|switch|option|icon|label|text|element|card'],
  ['(?:(?:error|success|warning|confirmation|toast|status) )?message|toast|notification|alert|banner|error'],
];
const NOUN = ROLE_NOUNS.map(([nouns]) => nouns).join('|');
const ROLES = ROLE_NOUNS.map(([nouns, role]) => ({ nouns: whole(nouns), role }));
const NAMED =
  '(?:labell?ed|named|called|titled|saying|reading|marked|that (?:says|reads)|with (?:the )?(?:text|label|name))';
const LOOKS = 'blue|red|green|grey|gray|orange|yellow|black|white|purple|big|large|small|primary|main';
const REGION =
  'header|footer|sidebar|side bar|toolbar|nav|navbar|navigation|bar|menu|dropdown|dialog|modal|form|list|table|row|card|panel|section|page|screen|popup|top|bottom|corner';
const WITHIN = 'in|on|at|inside|within|under|below|above|near|beside|next to|from|for|of';

const NOUN_FIRST = whole(
  `(?:(?:the|an?) )?(?<noun>${NOUN})(?::? (?<label>${QUOTED})|(?: ${NAMED}|:|(?<=^the (?:text|heading))) (?<name>.+))`,
);
const NOUN_LAST = whole(`(?<label>.+?) (?<noun>${NOUN})`);
const PLACE_AFTER_NAME = whole(
  `(?<name>.*?(?:${QUOTED}(?: (?:${NOUN}))?|(?<!^the|^an?) (?:${NOUN}))) (?<place>(?:${WITHIN}) .+)`,
);
const PLACE_AT_END = whole(
  `(?<name>.+) (?<place>(?:in|inside|within|on|at|from) the (?:\\S+ ){0,2}(?:${REGION}))`,
);
const ONLY_NOUN = whole(NOUN);
const LEADING_LOOKS = new RegExp(`^(?:(?:${LOOKS}) )+(?=\\p{Lu}|${QUOTED})`, 'u');
/** A place that says more than where. Dropping it would drop a condition or a further step. */
const NOT_A_PLACE =
  /[,;]|\b(?:is|are|not|no|if|unless|when|until|and|or|but|then|while|with|times|twice|only|order)\b/i;
/** Lower case only: "First name" and "All orders" are labels. */
const VAGUE =
  /^(?:(?:an?|any|some|each|every|another|one of|several|multiple) |(?:it|them|this|that|something|anything|everything|anywhere|somewhere|outside|away|around)$|(?:outside|through) |(?:button|link|option|icon) (?:to|that|for) )/;
const BY_POSITION =
  /^(?:first|second|third|last|\d+(?:st|nd|rd|th)|same|other|correct|appropriate|relevant|desired) (?!name\b)/;
/** A label seldom goes on like this, and a description of a step often does. */
const PURPOSE = / to \w+ (?:the|an?) /;
/** In "Copy link" and "New tab" the noun is a part of the label. */
const LABEL_VERB =
  /^(?:copy|share|send|resend|add|insert|get|create|new|open|close|remove|edit|delete|show|hide|clear)\b/i;

function withoutPlace(phrase: string): string {
  const { name, place = '' } = (PLACE_AFTER_NAME.exec(phrase) ?? PLACE_AT_END.exec(phrase))?.groups ?? {};
  if (!name || NOT_A_PLACE.test(place)) return phrase;
  // "Send message for review" is one label.
  return hasQuote(name) || /^\S+ (?:to )?the /i.test(place) ? name : phrase;
}

function split(phrase: string): { label: string; noun?: string; article?: string } {
  const leading = NOUN_FIRST.exec(phrase)?.groups;
  if (leading && !ONLY_NOUN.test(leading.name ?? ''))
    return { label: leading.label ?? leading.name ?? '', noun: leading.noun };

  // An indefinite article is vague, except before a name: `an "Invalid password" message`, `a Save button`.
  const article = phrase.match(/^(?:[Tt]he|THE|my|your|their) |^[Aa]n? (?=[\p{Lu}\p{Co}])/u)?.[0];
  const rest = phrase.slice(article?.length).replace(LEADING_LOOKS, '');
  const { label = rest, noun } = NOUN_LAST.exec(rest)?.groups ?? {};
  const endsLabel = !article && !isQuoted(label) && !/^(?:button|checkbox|field)$/i.test(noun ?? '');
  return endsLabel && LABEL_VERB.test(label) ? { label: rest } : { label, noun, article };
}

function isVague(label: string, noun?: string, article?: string): boolean {
  if (hasQuote(label) || VAGUE.test(label) || / or | (?:an?|the)$|["“”]|\(e\.g/.test(label)) return true;
  if (!article) return false;
  const isOnlyAKind = /^a/i.test(article) || (ONLY_NOUN.test(label) && /^[a-z]/.test(label));
  return BY_POSITION.test(label) || (!noun && (isOnlyAKind || PURPOSE.test(label)));
}

/** Undefined when the phrase names nothing in particular. */
export function readTarget(phrase: string, unmask: Unmask): Target | undefined {
  const { label, noun, article } = split(withoutPlace(phrase.replace(/ again$/i, '')));
  const quoted = isQuoted(label);
  const target = unmask(label);
  if (!target.trim()) return undefined;
  if (!quoted && isVague(label, noun, article)) return undefined;
  const role = ROLES.find(({ nouns }) => noun && nouns.test(noun))?.role;
  const described = !quoted && article !== undefined && /^\p{Ll}/u.test(label);
  return { target, role, noun: noun?.toLowerCase(), quoted, described };
}

/** The fields of an action that takes a role. */
export const aimAt = ({ target, role }: Target): { target: string; role?: string } => ({
  target,
  ...(role && { role }),
});
