// Edits to the top-level lists of a YAML text that leave every other byte as it is.
import { isDeepStrictEqual } from 'node:util';
import { type Document, isMap, isNode, isScalar, isSeq, type Node, parseDocument, type YAMLMap } from 'yaml';
import { UserError } from '../../core/errors.js';
import { dataOf } from '../../io/yaml.js';

type Value = string | number;
export type Entry = Record<string, Value>;

export interface FieldChange {
  /** Of the entry in its list. */
  index: number;
  key: string;
  value: Value;
}

const parse = (text: string): Document => parseDocument(text, { merge: true, logLevel: 'error' });

const splice = (text: string, from: number, to: number, insert: string): string =>
  text.slice(0, from) + insert + text.slice(to);

const startOf = (node: Node): number => node.range?.[0] ?? 0;
const lineStart = (text: string, at: number): number => text.lastIndexOf('\n', at - 1) + 1;
const columnOf = (text: string, node: Node): number => startOf(node) - lineStart(text, startOf(node));

/** Where the last thing in `node` ends. A block's own range runs on over the comments after it. */
function endOf(text: string, node: Node): number {
  const lastPair = isMap(node) && !node.flow ? node.items.at(-1) : undefined;
  const last = isSeq(node) && !node.flow ? node.items.at(-1) : (lastPair?.value ?? lastPair?.key);
  return isNode(last) ? endOf(text, last) : text.slice(0, node.range?.[1]).trimEnd().length;
}

/** Puts `lines` under the line that holds `at`, and so after its comment. */
function insertLines(text: string, at: number, indent: number, lines: string[]): string {
  const end = `${text}\n`.indexOf('\n', at);
  return splice(text, end, end, lines.map((line) => `\n${' '.repeat(indent)}${line}`).join(''));
}

/** Quoted unless it is plain ASCII that every YAML version reads back as the same text. */
function scalarText(value: Value): string {
  const isPlain =
    /^[A-Za-z][\w .,/-]*[\w.]$/.test(String(value)) &&
    !/^(?:true|false|null|yes|no|on|off)$/i.test(String(value));
  return isPlain ? String(value) : JSON.stringify(value);
}

/**
 * Keeps the spliced text if it says what `change` makes the document say. For a layout that splicing does
 * not suit, the library writes the document again, which keeps its comments but not its spacing.
 */
function edit(
  text: string,
  list: string,
  change: (document: Document) => void,
  spliced: (document: Document) => string | undefined,
): string {
  try {
    const wanted = parse(text);
    const others = () => ({ ...dataOf(wanted), [list]: undefined });
    const untouched = others();
    change(wanted);
    if (!isDeepStrictEqual(others(), untouched)) throw new Error(`Another key is an alias of ${list}.`);
    const draft = spliced(parse(text));
    const read = parse(draft ?? '');
    const isRight = read.errors.length === 0 && isDeepStrictEqual(dataOf(read), dataOf(wanted));
    return draft !== undefined && isRight ? draft : wanted.toString({ lineWidth: 0 });
  } catch (cause) {
    throw new UserError('uneditable-yaml', {
      message: `The list ${list} is shared through a YAML alias, so it cannot be edited.`,
      next: 'Write it as a plain list.',
      cause,
    });
  }
}

/** Where a change starts, and the function that makes it. */
function fieldSplice(
  text: string,
  entry: YAMLMap,
  { key, value }: FieldChange,
): [number, (draft: string) => string] {
  const old: unknown = entry.get(key, true);
  const typed = entry.flow ? JSON.stringify(value) : scalarText(value);
  if (isNode(old)) return [startOf(old), (draft) => splice(draft, startOf(old), endOf(text, old), typed)];
  const end = endOf(text, entry);
  return entry.flow
    ? [end, (draft) => splice(draft, end - 1, end - 1, `, "${key}": ${typed}`)]
    : [end, (draft) => insertLines(draft, end, columnOf(text, entry), [`${key}: ${typed}`])];
}

export function setFields(text: string, list: string, changes: readonly FieldChange[]): string {
  if (changes.length === 0) return text;
  return edit(
    text,
    list,
    (document) => {
      for (const { index, key, value } of changes) document.setIn([list, index, key], value);
    },
    (document) =>
      changes
        .flatMap((change) => {
          const entry = document.getIn([list, change.index], true);
          return isMap(entry) ? [fieldSplice(text, entry, change)] : [];
        })
        // From the end, so that no splice moves the place of the next.
        .sort(([a], [b]) => a - b)
        .reduceRight((draft, [, apply]) => apply(draft), text),
  );
}

export function appendEntries(text: string, list: string, entries: readonly Entry[]): string {
  if (entries.length === 0) return text;
  const lines = entries.flatMap((entry) =>
    Object.entries(entry).map(([key, value], index) => `${index ? ' ' : '-'} ${key}: ${scalarText(value)}`),
  );
  const inFlow = entries.map((entry) => JSON.stringify(entry)).join(', ');
  return edit(
    text,
    list,
    (document) => {
      const old = document.get(list);
      if (isSeq(old)) old.items.push(...entries.map((entry) => document.createNode(entry)));
      else if (old) throw new Error(`${list} is an alias.`);
      else if (isMap(document.contents)) document.set(list, document.createNode(entries));
      else document.contents = document.createNode({ [list]: entries });
    },
    (document) => {
      const old: unknown = isMap(document.contents) ? document.get(list, true) : undefined;
      if (!isNode(old)) return `${text.replace(/[^\n]$/, '$&\n')}${list}:\n  ${lines.join('\n  ')}\n`;
      if (isSeq(old) && !old.flow) return insertLines(text, endOf(text, old), columnOf(text, old), lines);

      const last = isSeq(old) ? old.items.at(-1) : undefined;
      if (isNode(last)) return splice(text, endOf(text, last), endOf(text, last), `, ${inFlow}`);
      if (isMap(document.contents) && document.contents.flow)
        return splice(text, startOf(old), endOf(text, old), `[${inFlow}]`);
      // What stands there is `[]`, `null` or nothing.
      const colon = text.slice(0, startOf(old)).trimEnd().length;
      const isBare = isScalar(old) && old.source === '';
      return insertLines(isBare ? text : splice(text, colon, endOf(text, old), ''), colon, 2, lines);
    },
  );
}

export function removeEntry(text: string, list: string, index: number): string {
  return edit(
    text,
    list,
    (document) => document.deleteIn([list, index]),
    (document) => {
      const entry = document.getIn([list, index], true);
      if (!isNode(entry)) return undefined;
      const end = `${text}\n`.indexOf('\n', endOf(text, entry));
      return splice(text, lineStart(text, startOf(entry)), end + 1, '');
    },
  );
}
