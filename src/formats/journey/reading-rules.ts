// What a model's reading of a sentence may not do. The model has seen the page, and a page can say anything.
import type { Action } from '../../core/journey.js';
import { quote } from '../../core/text.js';
import { isSecretField } from './secrets.js';
import { readSentence } from './sentence.js';
import { variablesIn, withoutVariables } from './variables.js';

const ASKS_TO_TEST = /\b(?:verify|assert|ensure|expect|should|must|make sure|(?:check|confirm|see) that)\b/i;
const ASKS_TO_IDLE = /\b(?:wait|pause|scroll|look|read|review|browse|screenshot)/i;
const IDLE = new Set<Action['kind']>(['wait', 'screen', 'scroll']);
/** Bare tags that any page has, alone or combined. */
const ANY_PAGE = /^css=(?:[\s>+~,*]|:root|:visible|\b(?:html|body|main|div|span|p|a|h[1-6])\b)*$/i;
const ANY_ADDRESS = /^(?:https?)?:?\/*(?:localhost|127\.0\.0\.1)?[:/.]*$/i;
const PATH = /^\/(?![/\\])[^\s\\]*$/;

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
const tokensOf = (text: string): string[] =>
  text.split(/[\s"'`*“”]+/).map((token) => token.replace(/[.,;]$/, ''));
const isTest = ({ kind }: Action): boolean => kind === 'expect' || kind === 'expect-url';

function isTriviallyTrue(action: Action, sentence: string): boolean {
  if (action.kind === 'expect-url') return ANY_ADDRESS.test(action.url);
  if (action.kind !== 'expect') return false;
  const words = wordsOf(action.target.replace(/^css=/i, ''));
  // Whatever a model makes up is absent, so only the sentence can say what must be gone.
  if (action.absent) return words.length === 0 || !words.every((word) => wordsOf(sentence).includes(word));
  return ANY_PAGE.test(action.target) || words.length === 0 || /^[a-z]$/.test(words.join(''));
}

function staysOnSite(url: string, sentence: string): boolean {
  const origin = URL.parse(url)?.origin;
  const isNamed = (token: string) =>
    token === url || (origin !== undefined && URL.parse(token)?.origin === origin);
  return PATH.test(url) || tokensOf(sentence).some(isNamed);
}

function objectionToAction(action: Action, sentence: string): string | undefined {
  if (action.kind === 'unreadable') return `uxray cannot read it. ${action.hint}`;
  const added = variablesIn(JSON.stringify(action)).find((name) => !variablesIn(sentence).includes(name));
  if (added) return `It adds the variable ${added}.`;
  if (action.kind === 'goto' && !staysOnSite(action.url, sentence))
    return 'It goes to an address that is neither a path nor in the sentence.';
  if (action.kind === 'upload') {
    const isNamed = (file: string) => tokensOf(sentence).includes(file) || sentence.includes(`"${file}"`);
    if (!/\b(?:upload|attach|import)/i.test(sentence) || !action.files.every(isNamed))
      return 'It uploads a file that the sentence does not name.';
  }
  if ((action.kind === 'fill' || action.kind === 'type') && isSecretField(action.target ?? '')) {
    const literal = withoutVariables(action.value);
    if (literal && tokensOf(sentence).join(' ').includes(literal))
      return 'It would store a secret. Put that in a variable.';
  }
  return isTriviallyTrue(action, sentence) ? 'It expects what would be true of any page.' : undefined;
}

/** Why `steps` may not stand for `sentence`, or undefined. It quotes nothing that could be a secret. */
export function objectionTo(steps: readonly string[], sentence: string): string | undefined {
  for (const [index, step] of steps.entries()) {
    const [objection] = readSentence(step).flatMap((action) => objectionToAction(action, sentence) ?? []);
    if (objection) return `Step ${index + 1} of the reading is refused. ${objection}`;
  }
  const actions = steps.flatMap(readSentence);
  const asksToTest = sentence.match(ASKS_TO_TEST)?.[0];
  if (asksToTest && !actions.some(isTest))
    return `The sentence says ${quote(asksToTest)}, and the reading tests nothing.`;
  const isIdle = actions.every(({ kind }) => IDLE.has(kind));
  return actions.length === 0 || (isIdle && !ASKS_TO_IDLE.test(sentence))
    ? 'The reading does nothing.'
    : undefined;
}
