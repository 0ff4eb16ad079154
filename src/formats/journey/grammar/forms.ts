// Filling, choosing, ticking and uploading.
import type { Action } from '../../../core/journey.js';
import { click, nameTheTarget } from './pointing.js';
import { hasQuote, isQuoted, QUOTED, type Unmask } from './quotes.js';
import { type Rule, rule, unreadable } from './rule.js';
import { readTarget, type Target } from './targets.js';
import { isPlainlyData, readValue } from './values.js';

const FILL = 'fill(?: in| out)?|populate|complete';
const TYPE = '(?:re-?)?(?:type|enter)(?: in)?|input|write|put|paste|key in|fill(?: in)?';
const CHOOSE = 'select|choose|pick';
const NOT_A_FIELD =
  /^(?:note|todo|fixme|tip|hint|warning|optional|optionally|goal|precondition|scenario|feature|background|observe|https?)$/i;

const GIVE_VALUE = unreadable(
  'Give the field and the exact value, in quotes: Fill "Email" with "pat@example.com".',
);
const GIVE_OPTION = unreadable(
  'Give the exact option and its list, in quotes: Select "France" from "Country".',
);

const isList = ({ noun = '' }: Target) => /^(?:drop|select|combo|menu)/.test(noun);
const isTickable = ({ role }: Target) => role === 'checkbox' || role === 'radio';

function fill(field: string, given: string, unmask: Unmask): Action {
  const target = readTarget(field, unmask);
  const value = readValue(given, unmask);
  if (!target || value === undefined || (!target.quoted && /\b(?:form|fields)$/i.test(target.target)))
    return GIVE_VALUE;
  // "Enter city in the City field" says where the value goes, not what it is.
  if (!isQuoted(given) && value.toLowerCase() === target.target.toLowerCase()) return GIVE_VALUE;
  return { kind: isList(target) ? 'select' : 'fill', target: target.target, value };
}

function tick(phrase: string, checked: boolean, unmask: Unmask): Action {
  const target = readTarget(phrase.replace(/^the (?:check)?box (?:for|next to|beside) /i, ''), unmask);
  // "Check the total" asks for a look, not for a tick.
  if (!target || (checked && target.described && !target.noun)) {
    return unreadable(
      'To tick a box, quote its label: Check "Remember me". To test the page, quote its words: Verify "Saved" is visible.',
    );
  }
  return { kind: 'check', target: target.target, checked };
}

function select(given: string, list: string | undefined, unmask: Unmask): Action {
  const value = readValue(given.replace(/^the (\p{Lu}.*) option$/u, '$1'), unmask);
  if (value === undefined) return GIVE_OPTION;
  if (!list || /^the (?:drop-?down(?: menu| list)?|list|menu|options)$/i.test(list))
    return { kind: 'select', value };
  const target = readTarget(list.replace(/ (?:list|options)$/i, ''), unmask);
  return target ? { kind: 'select', target: target.target, value } : GIVE_OPTION;
}

function upload(given: string, field: string | undefined, unmask: Unmask): Action {
  const names = given.replace(/^(?:the )?files? /i, '').split(/,? and |, /i);
  const target = field ? readTarget(field, unmask)?.target : ANY_FILE_FIELD;
  return target && names.every((name) => isQuoted(name) || /^\S+\.\w+$/.test(name))
    ? { kind: 'upload', target, files: names.map(unmask) }
    : unreadable('Give the file and the field, in quotes: Upload "photo.png" to "Avatar".');
}

export const ANY_FILE_FIELD = 'css=input[type=file]';

const ANY_SUBMIT_BUTTON = 'css=[type=submit], form button:not([type])';

const filling = (pattern: string) =>
  rule(pattern, ({ field = '', value = '' }, unmask) => fill(field, value, unmask));

export const FORMS: readonly Rule[] = [
  rule('submit(?: the)?(?: \\S+)? form', () => ({ kind: 'click', target: ANY_SUBMIT_BUTTON })),
  rule(
    '(?:upload|attach) (?<files>.+?)(?: (?:to|in|into|as|using|via) (?<field>.+))?',
    ({ files = '', field }, unmask) => upload(files, field, unmask),
  ),

  rule(
    '(?:uncheck|untick|deselect|unselect|(?:turn|switch|toggle) off|disable) (?<box>.+)',
    ({ box = '' }, unmask) => tick(box, false, unmask),
  ),
  rule(
    '(?:check off|check(?! out\\b)|tick|(?:turn|switch|toggle) on|enable) (?<box>.+)',
    ({ box = '' }, unmask) => tick(box, true, unmask),
  ),
  rule('(?:turn|switch|toggle) (?<box>.+) (?<state>on|off)', ({ box = '', state = '' }, unmask) =>
    tick(box, /on/i.test(state), unmask),
  ),
  rule('set (?<box>.+) to (?<state>on|off|checked|unchecked)', ({ box = '', state = '' }, unmask) =>
    tick(box, /^(?:on|checked)$/i.test(state), unmask),
  ),

  rule(`(?:${CHOOSE}) (?<phrase>.+)`, ({ phrase = '' }, unmask) => {
    const target = readTarget(phrase, unmask);
    if (target && isTickable(target)) return { kind: 'check', target: target.target, checked: true };
    return target?.role || /^(?:menu ?item|card)$/.test(target?.noun ?? '')
      ? click(phrase, unmask)
      : undefined;
  }),
  ...['from', 'in|for|as|on|under'].map((word) =>
    rule(`(?:${CHOOSE}) (?<value>.+) (?:${word}) (?<list>.+)`, ({ value = '', list }, unmask) =>
      select(value, list, unmask),
    ),
  ),
  rule(`(?:${CHOOSE}) (?<list>.+?)(?:: | = )(?<value>.+)`, ({ value = '', list }, unmask) =>
    select(value, list, unmask),
  ),
  rule(`(?:${CHOOSE}) (?<value>.+)`, ({ value = '' }, unmask) => select(value, undefined, unmask)),

  rule('(?:clear|empty) (?<field>.+)', ({ field = '' }, unmask) => {
    const target = readTarget(field, unmask);
    // "Clear the basket" is no field.
    return target && (target.noun || !target.described)
      ? { kind: 'fill', target: target.target, value: '' }
      : nameTheTarget('Clear');
  }),
  rule('leave (?<field>.+) (?:empty|blank)', ({ field = '' }, unmask) => {
    const target = readTarget(field, unmask);
    return target ? { kind: 'fill', target: target.target, value: '' } : nameTheTarget('Clear');
  }),
  rule('append (?<value>.+) to (?<field>.+)', ({ field = '', value = '' }, unmask) => {
    const action = fill(field, value, unmask);
    return action.kind === 'fill' ? { ...action, kind: 'type' } : action;
  }),

  filling(`(?:${FILL}) (?<field>.+?) with:? (?<value>.+)`),
  filling('(?:set|change|update) (?<field>.+?) (?:to|=) (?<value>.+)'),
  filling(`(?:in|into|for) (?<field>.+?),? (?:${TYPE}) (?<value>.+)`),
  rule(`(?:in|from|for) (?<list>.+?),? (?:${CHOOSE}) (?<value>.+)`, ({ value = '', list }, unmask) =>
    select(value, list, unmask),
  ),
  // The surest boundary comes first, for a value that holds one of these words: "Type made in Italy in Search".
  filling(`(?:${TYPE}) (?<value>(?:the \\w+ )?${QUOTED}) (?:in|into|in to|on|as|for|to) (?<field>.+)`),
  filling(`(?:${TYPE}) (?<value>.+?) into (?<field>.+)`),
  filling(`(?:${TYPE}) (?<value>.+?) (?:in|as|for) (?<field>the .+)`),
  filling(`(?:${TYPE}) (?<value>.+) in (?<field>.+)`),
  filling(`(?:${TYPE}) (?<value>\\S+) (?:as|for) (?<field>.+)`),
  filling(`(?:${TYPE}|set) (?<field>[^:]+?)(?:: | = )(?<value>.+)`),
  rule(`(?:${TYPE}) (?<field>.+?)(?: as)? (?<value>\\S+)`, ({ field = '', value = '' }, unmask) => {
    if (/^(?:the )?(?:text|value|word)$/i.test(field)) return undefined;
    // "Type room 12" is all value; "Enter email pat@example.com" is not.
    return isQuoted(value) ||
      /@|^\$\{/.test(value) ||
      (isPlainlyData(value) && /\b(?:password|pin|code)$/i.test(field))
      ? fill(field, value, unmask)
      : undefined;
  }),
  rule('(?<verb>type|enter|input|write|paste) (?<given>.+)', ({ verb = '', given = '' }, unmask) => {
    const value = readValue(given, unmask);
    // After "enter", bare words are usually the field: "Enter shipping address".
    const isValue = /type/i.test(verb) || isPlainlyData(given) || hasQuote(given);
    return value && isValue ? { kind: 'type', value } : GIVE_VALUE;
  }),
  rule(`(?:${FILL}|set) .+`, () => GIVE_VALUE),
  rule(
    `search for (?<given>.+?)(?: (?:in|using) (?<field>the .+|${QUOTED}))?`,
    ({ given = '', field = 'Search' }, unmask) => {
      const typed = fill(field, given, unmask);
      return typed.kind === 'fill' ? [typed, { kind: 'press', key: 'Enter' }] : typed;
    },
  ),
];

/** `Email: pat@example.com`. It has no verb, so it is tried last. */
export const FIELD_AND_VALUE: Rule = rule(
  '(?<field>[^\\s:]+(?: [^\\s:]+){0,3}?)(?:: | = )(?<value>.+)',
  ({ field = '', value = '' }, unmask) => (NOT_A_FIELD.test(field) ? undefined : fill(field, value, unmask)),
);
