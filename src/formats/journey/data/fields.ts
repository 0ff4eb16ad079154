import { closest } from '../../../core/text.js';
import { isRecord } from '../../../io/json.js';
import { type Entry, fieldsOf, flagOf, pairsOf, textOf, typedTextOf } from '../entry.js';
import { ANY_FILE_FIELD } from '../grammar/forms.js';
import { each, need, oneOrMore, type Reader, shape, TARGET, targetOf } from './shapes.js';

/** `{ target: Email, value: x }`, or fields by their labels: `{ Email: x, Name: y }`. */
function valuesByTarget(
  entry: Entry,
  valueKey: string,
  example: string,
): { target?: Entry | string; value: Entry }[] {
  if (!isRecord(entry.value)) return [{ value: entry }];
  const pairs = pairsOf(entry);
  const keys = pairs.map(([key]) => key);
  // Labels are written as on the page, so "Value" and "Text" may be labels, while "vaule" is a slip.
  const ours = ['target', 'selector', 'field', ...valueKey.split('|')];
  const isOurs = (key: string) =>
    ours.includes(key) || (/^[a-z]/.test(key) && closest(key, ['target', 'value']) !== undefined);
  if (keys.length > 0 && !keys.some(isOurs)) return pairs.map(([target, value]) => ({ target, value }));
  // A list's `label` is its option, unless another key gives that.
  const isOption = valueKey.includes('option') && !keys.some((key) => /^(?:value|option)$/.test(key));
  const fields = fieldsOf(
    entry,
    isOption
      ? ['target|field|name|selector|from', `${valueKey}|label`]
      : [`${TARGET}|into|in|to|from`, valueKey],
  );
  return [{ target: fields.target, value: need(fields.value, entry, example) }];
}

const labelOf = (target: Entry | string): string => (typeof target === 'string' ? target : targetOf(target));

export const fill: Reader = (entry) => {
  const example = 'fill: { target: Email, value: pat@example.com }';
  return valuesByTarget(entry, 'value|text|with', example).map(({ target, value }) => ({
    kind: 'fill',
    target: labelOf(target || need(undefined, entry, example)),
    value: typedTextOf(value, 'the value'),
  }));
};

export const entering =
  (kind: 'type' | 'select', valueKey: string, example: string): Reader =>
  (entry) =>
    valuesByTarget(entry, valueKey, example).map(({ target, value }) => ({
      kind,
      ...(target && { target: labelOf(target) }),
      value: typedTextOf(value, 'the value'),
    }));

export const upload: Reader = (entry) =>
  valuesByTarget(entry, 'value|files|file|path|paths', 'upload: { target: Avatar, file: photo.png }').map(
    ({ target, value }) => ({
      kind: 'upload',
      target: target ? labelOf(target) : ANY_FILE_FIELD,
      files: oneOrMore(value).map((file) => textOf(file, 'the file')),
    }),
  );

export const ticking = (on: boolean): Reader =>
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
