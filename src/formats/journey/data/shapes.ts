// What the readers of all steps share.
import type { Action } from '../../../core/journey.js';
import { isRecord } from '../../../io/json.js';
import { type Entry, type Fields, fieldsOf, itemsOf, malformed, textOf } from '../entry.js';

export type Reader = (entry: Entry) => Action | Action[];

export const TARGET = 'target|field|label|name|selector';
/** The fields of a map. Anything else is short for the first of `keys`. */
export function shape(entry: Entry, keys: [string, ...string[]]): Fields {
  return isRecord(entry.value) ? fieldsOf(entry, keys) : { [keys[0].replace(/\|.*/, '')]: entry };
}

export function need(field: Entry | undefined, step: Entry, example: string): Entry {
  if (field) return field;
  throw malformed(step, 'This step is incomplete.', `Write it like this: ${example}`);
}

export function targetOf(field: Entry): string {
  const target = textOf(field, 'the target');
  const isSelector = /^selector$/i.test(field.key ?? '') && !target.startsWith('css=');
  return isSelector ? `css=${target}` : target;
}

export const optionalTarget = ({ target }: Fields) => (target ? { target: targetOf(target) } : {});
export const optionalRole = ({ role }: Fields) =>
  role ? { role: textOf(role, 'the role').toLowerCase() } : {};

/** An empty list stays itself, so that reading it as text refuses it. */
export function oneOrMore(entry: Entry): Entry[] {
  const items = itemsOf(entry);
  return items.length > 0 ? items : [entry];
}

export const each =
  (read: Reader): Reader =>
  (entry) =>
    oneOrMore(entry).flatMap((item) => read(item));
