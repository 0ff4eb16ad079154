// ARIA snapshots and native trees, brought into one shape.
import { posix } from 'node:path';
import { isRecord } from '../../../io/json.js';
import type { AxElement, AxTree } from '../artifacts.js';
import { textIn } from './files.js';

/** `heading "Basket" [level=1]` */
const ARIA_KEY = /^([a-z]+)(?: "(.*)")?(?: \[[^\][]*\]){0,100}$/s;
const CHILD_KEYS = new Set(['children', 'ui_elements']);
const TRANSITION_KEY = /^(?:screen[-_]?)?transitions$/i;

const stringsIn = (value: unknown): string[] => {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(stringsIn) : [];
};

/** A line of an ARIA snapshot, with its text or children. Any other key is a container. */
function fromAria(key: string, content: unknown): AxElement {
  const [, role = '', name] = ARIA_KEY.exec(key) ?? [];
  const text = typeof content === 'string' || typeof content === 'number' ? String(content) : undefined;
  return {
    role,
    strings: [role ? name : key, text].filter((part) => part !== undefined),
    children: text === undefined ? toElements(content) : [],
  };
}

function fromNative({ role, ...fields }: Record<string, unknown>): AxElement {
  const entries = Object.entries(fields);
  const identifier =
    typeof fields.identifier === 'number' ? `${fields.identifier}` : textIn(fields.identifier);
  return {
    role: textIn(role)?.trim().replace(/^AX/, '').toLowerCase() ?? '',
    ...(identifier && { identifier }),
    strings: [
      ...entries.flatMap(([key, value]) => (CHILD_KEYS.has(key) ? [] : stringsIn(value))),
      ...stringsIn(role),
    ],
    children: entries.flatMap(([key, value]) => (CHILD_KEYS.has(key) ? toElements(value) : [])),
  };
}

function toElements(value: unknown): AxElement[] {
  if (Array.isArray(value)) return value.flatMap(toElements);
  if (typeof value === 'string') return [fromAria(value, undefined)];
  if (!isRecord(value)) return [];
  if ('role' in value || 'identifier' in value) return [fromNative(value)];
  return Object.entries(value).map(([key, content]) => fromAria(key, content));
}

/** Records are `{from, to}`, `{screen}` or plain names. */
function screensVisited(records: unknown[]): string[] {
  const isAside = (record: unknown) =>
    isRecord(record) &&
    (record.optional === true ||
      record.skippable === true ||
      /dialog|alert|confirmation/i.test(stringsIn([record.type, record.kind]).join(' ')));
  const destinationOf = (record: unknown) => (isRecord(record) ? (record.to ?? record.screen) : record);
  const asides = new Set(records.filter(isAside).map(destinationOf));
  return records
    .flatMap((record) => [isRecord(record) ? record.from : undefined, destinationOf(record)])
    .flatMap((screen) => (asides.has(screen) ? [] : (textIn(screen) ?? [])));
}

export function toTree(data: unknown, path: string): AxTree {
  const fields = isRecord(data) ? data : {};
  const url = textIn(fields.url);
  const records = Object.entries(fields).flatMap(([key, value]) => (TRANSITION_KEY.test(key) ? value : []));
  return {
    path,
    screen: posix.parse(path).name,
    ...(url && { url }),
    root: { role: '', strings: [], children: toElements(fields.ui_elements ?? data) },
    visited: screensVisited(records),
  };
}
