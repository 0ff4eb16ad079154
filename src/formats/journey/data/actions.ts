import { isRecord } from '../../../io/json.js';
import { keywordOf } from '../../../io/keywords.js';
import { type Entry, flagOf, malformed, pairsOf, plainKey, textOf, typedTextOf } from '../entry.js';
import { readKey } from '../grammar/keys.js';
import { readAddress } from '../grammar/values.js';
import { entering, fill, ticking, upload } from './fields.js';
import { each, need, optionalRole, optionalTarget, type Reader, shape, TARGET, targetOf } from './shapes.js';
import { expect, expectUrl, wait } from './waiting.js';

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
  const word = keywordOf(text).replace(/^(?:to )?(?:the )?| of (?:the )?page$/g, '');
  const way = (['top', 'bottom', 'up', 'down'] as const).find((known) => known === word);
  if (!fields.target && /^(?:-?\d+(?: ?px)?|left|right)$/.test(word)) {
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
  'select|choose': entering('select', 'value|option|text', 'select: { target: Country, value: France }'),
  check: ticking(true),
  uncheck: ticking(false),
  press,
  hover: pointing('hover'),
  'scroll|scrollTo': scroll,
  upload,
  dialog,
  'expect|verify|assert': expect,
  expectUrl,
  'wait|waitFor': wait,
  'screen|screenshot': (entry) => ({
    kind: 'screen',
    name: textOf(need(shape(entry, ['name']).name, entry, 'screen: Basket'), 'the name'),
  }),
  'back|goBack': bare('back'),
  'reload|refresh': bare('reload'),
};

/** Each is a name and its other spellings, as in `click|tap`. */
export const ACTION_SPELLINGS = Object.keys(READERS);
export const ACTION_KEYS = ACTION_SPELLINGS.map((names) => names.replace(/\|.*/, ''));

export function readerFor(key: string): Reader | undefined {
  return Object.entries(READERS).find(([names]) => plainKey(names).split('|').includes(plainKey(key)))?.[1];
}
