// The steps of our YAML that are written as data, each in the shapes that a person would guess.
import type { Action } from '../../core/journey.js';
import { isRecord } from '../../io/json.js';
import {
  type Entry,
  type Fields,
  fieldsOf,
  flagOf,
  itemsOf,
  malformed,
  optionalTextOf,
  pairsOf,
  plainKey,
  textOf,
  typedTextOf,
} from './entry.js';
import { isInEveryAddress } from './grammar/expectations.js';
import { ANY_FILE_FIELD } from './grammar/forms.js';
import { readKey } from './grammar/keys.js';
import { MAX_WAIT_MS, readAddress, readDuration } from './grammar/values.js';

type Reader = (entry: Entry) => Action | Action[];

const TARGET = 'target|field|label|name|selector';
/** A bare number under this could as well mean seconds. */
const MIN_BARE_WAIT_MS = 100;

/** The fields of a map. Anything else is short for the first of `keys`. */
function shape(entry: Entry, keys: [string, ...string[]]): Fields {
  return isRecord(entry.value) ? fieldsOf(entry, keys) : { [keys[0].replace(/\|.*/, '')]: entry };
}

function need(field: Entry | undefined, step: Entry, example: string): Entry {
  if (field) return field;
  throw malformed(step, 'This step is incomplete.', `Write it like this: ${example}`);
}

function targetOf(field: Entry): string {
  const target = textOf(field, 'the target');
  const isSelector = /^selector$/i.test(field.key ?? '') && !target.startsWith('css=');
  return isSelector ? `css=${target}` : target;
}

const optionalTarget = ({ target }: Fields) => (target ? { target: targetOf(target) } : {});
const optionalRole = ({ role }: Fields) => (role ? { role: textOf(role, 'the role').toLowerCase() } : {});

/** `{ target: Email, value: x }`, or fields by their labels: `{ Email: x, Name: y }`. */
function valuesByTarget(
  entry: Entry,
  valueKey: string,
  example: string,
): { target?: Entry | string; value: Entry }[] {
  if (!isRecord(entry.value)) return [{ value: entry }];
  const pairs = pairsOf(entry);
  const ours = ['target', 'selector', ...valueKey.split('|')];
  // Labels are written as on the page, so "Value" and "Text" may be labels.
  if (pairs.length > 0 && !pairs.some(([key]) => ours.includes(key)))
    return pairs.map(([target, value]) => ({ target, value }));
  const fields = fieldsOf(entry, [
    valueKey.includes('label') ? 'target|field|name|selector|from' : `${TARGET}|into|in|to`,
    valueKey,
  ]);
  return [{ target: fields.target, value: need(fields.value, entry, example) }];
}

const labelOf = (target: Entry | string): string => (typeof target === 'string' ? target : targetOf(target));

const fill: Reader = (entry) => {
  const example = 'fill: { target: Email, value: pat@example.com }';
  return valuesByTarget(entry, 'value|text|with', example).map(({ target, value }) => ({
    kind: 'fill',
    target: labelOf(target || need(undefined, entry, example)),
    value: typedTextOf(value, 'the value'),
  }));
};

const entering =
  (kind: 'type' | 'select', valueKey: string, example: string): Reader =>
  (entry) =>
    valuesByTarget(entry, valueKey, example).map(({ target, value }) => ({
      kind,
      ...(target && { target: labelOf(target) }),
      value: typedTextOf(value, 'the value'),
    }));

const upload: Reader = (entry) =>
  valuesByTarget(entry, 'value|files|file|path|paths', 'upload: { target: Avatar, file: photo.png }').map(
    ({ target, value }) => ({
      kind: 'upload',
      target: target ? labelOf(target) : ANY_FILE_FIELD,
      files: oneOrMore(value).map((file) => textOf(file, 'the file')),
    }),
  );

/** An empty list stays itself, so that reading it as text refuses it. */
function oneOrMore(entry: Entry): Entry[] {
  const items = itemsOf(entry);
  return items.length > 0 ? items : [entry];
}

const each =
  (read: Reader): Reader =>
  (entry) =>
    oneOrMore(entry).flatMap((item) => read(item));

const pointing =
  (kind: 'click' | 'hover', isDouble = false): Reader =>
  (entry) => {
    const fields = shape(entry, [`${TARGET}|text`, 'role', ...(kind === 'click' ? ['double'] : [])]);
    const double = flagOf(fields.double, 'double') ?? isDouble;
    return {
      kind,
      target: targetOf(need(fields.target, entry, `${kind}: Save`)),
      ...optionalRole(fields),
      ...(double && { double }),
    };
  };

const ticking = (on: boolean): Reader =>
  each((entry) => {
    const pairs = pairsOf(entry);
    if (
      pairs.length > 0 &&
      pairs.every(
        ([key, { value }]) => /^\P{Ll}/u.test(key) && /^(?:true|false|yes|no|on|off)$/i.test(`${value}`),
      )
    ) {
      return pairs.map(([target, state]) => ({
        kind: 'check',
        target,
        checked: flagOf(state, target) === on,
      }));
    }
    const fields = shape(entry, [`${TARGET}|text`, 'checked|value']);
    const target = targetOf(need(fields.target, entry, 'check: Remember me'));
    return { kind: 'check', target, checked: on && (flagOf(fields.checked, 'checked') ?? true) };
  });

const press: Reader = each((entry) => {
  const fields = shape(entry, ['key|keys|value', `${TARGET}|in|on`]);
  const key = readKey(textOf(need(fields.key, entry, 'press: Enter'), 'the key'));
  if (key) return { kind: 'press', key, ...optionalTarget(fields) };
  throw malformed(
    entry,
    'No key has this name.',
    'Name one such as Enter, Escape, ArrowDown or Ctrl+K. For a button, use "click".',
  );
});

const scroll: Reader = (entry) => {
  if (entry.value === null) return { kind: 'scroll', to: 'down' };
  const fields = shape(entry, ['to|direction', `${TARGET}|text`]);
  const text = targetOf(need(fields.target ?? fields.to, entry, 'scroll: bottom'));
  const way = (['top', 'bottom', 'up', 'down'] as const).find(
    (word) => word === text.toLowerCase().replace(/^to (the )?/, ''),
  );
  if (!fields.target && /^(?:-?\d+(?:px)?|left|right)$/.test(text)) {
    throw malformed(
      entry,
      'A journey cannot scroll by pixels or sideways.',
      'Give top, bottom, up, down or a target.',
    );
  }
  return { kind: 'scroll', to: (!fields.target && way) || { target: text } };
};

const dialog: Reader = (entry) => {
  const fields = shape(entry, ['accept|action', 'dismiss', 'text|value|answer|promptText']);
  const answer = fields.accept ?? fields.dismiss;
  const word = answer ? textOf(answer, 'the answer') : 'accept';
  const isYes = /^(?:accept|ok|confirm|yes|true)$/i.test(word);
  if (!isYes && !/^(?:dismiss|cancel|reject|no|false)$/i.test(word)) {
    throw malformed(
      entry,
      'A dialog is accepted or dismissed.',
      'Write "dialog: accept", "dialog: dismiss" or "dialog: { text: Fern }".',
    );
  }
  const accept = isYes === (answer !== fields.dismiss || !answer);
  return { kind: 'dialog', accept, ...(fields.text && { text: typedTextOf(fields.text, 'the text') }) };
};

function expectUrl(entry: Entry): Action {
  const url = textOf(entry, 'the address');
  if (!isInEveryAddress(url)) return { kind: 'expect-url', url };
  throw malformed(
    entry,
    'Every address contains this, so the step cannot fail.',
    'Expect words on that page instead.',
  );
}

const EXPECT_KEYS: [string, ...string[]] = [
  `${TARGET}|text|for`,
  'url',
  'role',
  'absent|gone|hidden|not',
  'visible',
];

function expectations(entry: Entry, fields: Fields): Action[] {
  const isFlag = (field?: Entry) =>
    fields.target !== undefined && /^(?:true|false|yes|no)$/i.test(`${field?.value}`);
  const isAbsent =
    (isFlag(fields.absent) && flagOf(fields.absent, 'absent')) ||
    (isFlag(fields.visible) && !flagOf(fields.visible, 'visible'));
  const texts = (field: Entry | undefined, absent?: boolean): Action[] =>
    (field && (field === fields.target || !isFlag(field)) ? oneOrMore(field) : []).map((item) => ({
      kind: 'expect',
      target: targetOf(item),
      ...optionalRole(fields),
      ...(absent && { absent }),
    }));
  if (
    !fields.target &&
    [fields.absent, fields.visible].some((field) => /^(?:true|false)$/i.test(`${field?.value}`))
  ) {
    need(undefined, entry, 'expect: { text: Loading, absent: true }');
  }
  const actions = [
    ...(fields.url ? [expectUrl(fields.url)] : []),
    ...texts(fields.target, isAbsent),
    ...texts(fields.visible),
    ...texts(fields.absent, true),
  ];
  if (actions.length === 0) need(undefined, entry, 'expect: Order placed');
  return actions;
}

function waitTime(entry: Entry, text: string, isExact: boolean): Action {
  const ms = readDuration(text);
  if (ms !== undefined && ms <= MAX_WAIT_MS && (isExact || ms === 0 || ms >= MIN_BARE_WAIT_MS))
    return { kind: 'wait', ms };
  throw malformed(
    entry,
    `A wait needs a unit, and lasts at most ${MAX_WAIT_MS / 1000} seconds.`,
    'Write "wait: 2s" or "wait: 500ms".',
  );
}

const wait: Reader = (entry) => {
  const text = isRecord(entry.value) ? undefined : (optionalTextOf(entry, 'the wait') ?? 'idle');
  if (text && /^(?:true|idle|load|networkidle)$/i.test(text)) return { kind: 'wait' };
  if (text && /^-?[\d.,]+$/.test(text)) return waitTime(entry, `${text}ms`, false);
  if (text && readDuration(text) !== undefined) return waitTime(entry, text, true);
  const fields = shape(entry, [...EXPECT_KEYS, 'ms|milliseconds', 'seconds|s']);
  const time = fields.ms ?? fields.seconds;
  if (!time) return expectations(entry, fields);
  if (Object.keys(fields).length > 1)
    throw malformed(entry, 'A wait is for a time or for a target.', 'Write two steps.');
  return waitTime(time, `${textOf(time, 'the time')}${fields.ms ? 'ms' : 's'}`, true);
};

export function addressOf(entry: Entry): string {
  const text = textOf(entry, 'the address');
  const url = readAddress(text) ?? text;
  if (/^[a-z][a-z\d+.-]*:/i.test(url) && !/^(?:https?|file):\/\/./i.test(url)) {
    throw malformed(
      entry,
      'This is no web address.',
      'Give a path such as /signup, or a URL that starts with http:// or https://.',
    );
  }
  return url;
}

const bare =
  (kind: 'back' | 'reload'): Reader =>
  (entry) => {
    if (
      entry.value === null ||
      entry.value === 'true' ||
      (isRecord(entry.value) && pairsOf(entry).length === 0)
    )
      return { kind };
    throw malformed(entry, `"${kind}" takes no value.`, `Write "- ${kind}".`);
  };

/** By name and other spellings. */
const READERS: Record<string, Reader> = {
  'goto|open|visit|navigate': (entry) => ({
    kind: 'goto',
    url: addressOf(need(shape(entry, ['url|path|target']).url, entry, 'goto: /signup')),
  }),
  'click|tap': pointing('click'),
  'doubleClick|dblclick': pointing('click', true),
  fill: each(fill),
  type: entering('type', 'value|text', 'type: { target: Search, value: fern }'),
  'select|choose': entering(
    'select',
    'value|option|label|text',
    'select: { target: Country, value: France }',
  ),
  check: ticking(true),
  uncheck: ticking(false),
  press,
  hover: pointing('hover'),
  'scroll|scrollTo': scroll,
  upload,
  dialog,
  'expect|verify|assert': each((entry) => expectations(entry, shape(entry, EXPECT_KEYS))),
  expectUrl,
  'wait|waitFor': wait,
  'screen|screenshot': (entry) => ({
    kind: 'screen',
    name: textOf(need(shape(entry, ['name']).name, entry, 'screen: Basket'), 'the name'),
  }),
  'back|goBack': bare('back'),
  'reload|refresh': bare('reload'),
};

export const ACTION_KEYS = Object.keys(READERS).map((names) => names.replace(/\|.*/, ''));

export function readerFor(key: string): Reader | undefined {
  return Object.entries(READERS).find(([names]) => plainKey(names).split('|').includes(plainKey(key)))?.[1];
}
