// Edits to the top-level lists of a YAML text that leave every other byte as it is.
import { isDeepStrictEqual } from 'node:util';
import { type Document, isMap, isNode, isScalar, isSeq, type Node, parseDocument } from 'yaml';
import { UserError } from '../../core/errors.js';

type Value = string | number;
type Entry = Record<string, Value>;
type Place = readonly [list: string, index: number];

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
  change: (document: Document) => void,
  spliced: (document: Document) => string | undefined,
): string {
  try {
    const wanted = parse(text);
    change(wanted);
    const draft = spliced(parse(text));
    const read = parse(draft ?? '');
    const isRight = read.errors.length === 0 && isDeepStrictEqual(read.toJS(), wanted.toJS());
    return draft !== undefined && isRight ? draft : wanted.toString({ lineWidth: 0 });
  } catch (cause) {
    throw new UserError('uneditable-yaml', {
      message: 'A list in the learnings is written with aliases, which uxray cannot edit.',
      next: 'Write weak_areas and scenario_feedback as plain lists.',
      cause,
    });
  }
}

export function setField(text: string, place: Place, key: string, value: Value): string {
  if (parse(text).getIn([...place, key]) === value) return text;
  return edit(
    text,
    (document) => document.setIn([...place, key], value),
    (document) => {
      const entry = document.getIn(place, true);
      if (!isMap(entry)) return undefined;
      const old: unknown = entry.get(key, true);
      const typed = entry.flow ? JSON.stringify(value) : scalarText(value);
      if (isNode(old)) return splice(text, startOf(old), endOf(text, old), typed);
      return insertLines(text, endOf(text, entry), columnOf(text, entry), [`${key}: ${typed}`]);
    },
  );
}

export function appendEntry(text: string, list: string, entry: Entry): string {
  const lines = Object.entries(entry).map(
    ([key, value], index) => `${index ? ' ' : '-'} ${key}: ${scalarText(value)}`,
  );
  return edit(
    text,
    (document) => {
      const old = document.get(list);
      if (isSeq(old)) old.add(document.createNode(entry));
      else if (old) throw new Error(`${list} is an alias.`);
      else if (isMap(document.contents)) document.set(list, document.createNode([entry]));
      else document.contents = document.createNode({ [list]: [entry] });
    },
    (document) => {
      const old: unknown = isMap(document.contents) ? document.get(list, true) : undefined;
      if (!isNode(old)) return `${text.replace(/[^\n]$/, '$&\n')}${list}:\n  ${lines.join('\n  ')}\n`;
      if (isSeq(old) && !old.flow) return insertLines(text, endOf(text, old), columnOf(text, old), lines);

      const last = isSeq(old) ? old.items.at(-1) : undefined;
      if (isNode(last))
        return splice(text, endOf(text, last), endOf(text, last), `, ${JSON.stringify(entry)}`);
      const isInFlow = isMap(document.contents) && document.contents.flow;
      if (isInFlow) return splice(text, startOf(old), endOf(text, old), JSON.stringify([entry]));
      // What stands there is `[]`, `null` or nothing.
      const colon = text.slice(0, startOf(old)).trimEnd().length;
      const isBare = isScalar(old) && old.source === '';
      return insertLines(isBare ? text : splice(text, colon, endOf(text, old), ''), colon, 2, lines);
    },
  );
}

export function removeEntry(text: string, place: Place): string {
  return edit(
    text,
    (document) => document.deleteIn(place),
    (document) => {
      const entry = document.getIn(place, true);
      if (!isNode(entry)) return undefined;
      const end = `${text}\n`.indexOf('\n', endOf(text, entry));
      return splice(text, lineStart(text, startOf(entry)), end + 1, '');
    },
  );
}
