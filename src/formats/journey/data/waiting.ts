// `expect` and `wait`.
import type { Action } from '../../../core/journey.js';
import { isRecord } from '../../../io/json.js';
import { keywordOf } from '../../../io/keywords.js';
import { type Entry, type Fields, flagOf, malformed, optionalTextOf, textOf } from '../entry.js';
import { isInEveryAddress } from '../grammar/expectations.js';
import { MAX_WAIT_MS, readDuration } from '../grammar/values.js';
import { each, need, oneOrMore, optionalRole, type Reader, shape, TARGET, targetOf } from './shapes.js';

/** A bare number under this could as well mean seconds. */
const MIN_BARE_WAIT_MS = 100;

export function expectUrl(entry: Entry): Action {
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
    fields.target !== undefined && /^(?:true|false|yes|no)$/.test(keywordOf(`${field?.value}`));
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
    [fields.absent, fields.visible].some((field) => /^(?:true|false)$/.test(keywordOf(`${field?.value}`)))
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

export const wait: Reader = (entry) => {
  const word = isRecord(entry.value) ? '' : keywordOf(optionalTextOf(entry, 'the wait') ?? 'idle');
  if (/^(?:true|idle|load|networkidle)$/.test(word)) return { kind: 'wait' };
  if (/^-?[\d.,]+$/.test(word)) return waitTime(entry, `${word}ms`, false);
  if (readDuration(word) !== undefined) return waitTime(entry, word, true);
  const fields = shape(entry, [...EXPECT_KEYS, 'ms|milliseconds', 'seconds|s']);
  const time = fields.ms ?? fields.seconds;
  if (!time) return expectations(entry, fields);
  if (Object.keys(fields).length > 1)
    throw malformed(entry, 'A wait is for a time or for a target.', 'Write two steps.');
  return waitTime(time, `${textOf(time, 'the time')}${fields.ms ? 'ms' : 's'}`, true);
};

export const expect: Reader = each((entry) => expectations(entry, shape(entry, EXPECT_KEYS)));
