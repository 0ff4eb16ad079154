// YAML values that know their line and keep their text as typed. No error here repeats a value, since any
// of them may be a password.
import { isAlias, isMap, isScalar, isSeq, type Node, type Scalar, visit, YAMLError } from 'yaml';
import { UserError } from '../../core/errors.js';
import { closest, quote } from '../../core/text.js';
import { isRecord } from '../../io/json.js';
import { keywordOf } from '../../io/keywords.js';
import { slipInYaml } from '../../io/slips.js';
import { dataOf, type ParsedYaml, parseYaml } from '../../io/yaml.js';

export interface Place {
  file: string;
  /** From 1. */
  line: number;
}

export interface Entry extends Place {
  /** Text, null, a list or a map: numbers and booleans are text. */
  value: unknown;
  /** The key that it stands under, as written. */
  key?: string;
  /** Absent inside an alias. */
  node: unknown;
  source: { text: string; lineAt(offset: number): number };
}

export type Fields = Partial<Record<string, Entry>>;

const QUOTE_IT = 'Put the value in single quotes.';
const SYNTAX_FIX = `Indent with spaces. Quote any value that holds ": ", starts with a symbol or a quote, or has \${NAME} inside { }.`;

export function malformed({ file, line }: Place, problem: string, next: string): UserError {
  return new UserError('invalid-journey', { message: `${file}:${line}: ${problem}`, next });
}

function lineFinder(text: string): (offset: number) => number {
  const ends = Array.from(text.matchAll(/\n/g), ({ index }) => index);
  return (offset) => {
    let [low, high] = [0, ends.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((ends[middle] ?? 0) < offset) low = middle + 1;
      else high = middle;
    }
    return low + 1;
  };
}

function parseQuietly(text: string, file: string): ParsedYaml {
  try {
    return parseYaml(text, file);
  } catch (error) {
    if (!(error instanceof UserError) || error.code !== 'invalid-yaml') throw error;
    const { cause, reason = '' } = error;
    // An alias without an anchor is found after parsing, and has no position.
    const alias = reason.match(/^Unresolved alias.*?: (.+)/)?.[1];
    const offset = cause instanceof YAMLError ? cause.pos[0] : text.indexOf(`*${alias}`);
    const line = lineFinder(text)(Math.min(offset, text.trimEnd().length));
    if (cause instanceof YAMLError && cause.code === 'MULTIPLE_DOCS') {
      throw malformed(
        { file, line },
        'A second YAML document starts here.',
        'Give each journey its own file.',
      );
    }
    const slip = slipInYaml(text);
    if (slip) throw malformed({ file, line: slip.line }, `This is not valid YAML. ${slip.reason}`, slip.next);
    // The parser quotes the input after a colon or a backslash.
    const problem = reason.split(/: | \\| \(| at line /, 1)[0]?.replace(/\.$/, '');
    throw malformed({ file, line }, `This is not valid YAML. ${problem}.`, SYNTAX_FIX);
  }
}

export function parseEntry(text: string, file: string): Entry {
  const { document } = parseQuietly(text, file);
  visit(document, {
    Scalar(_, scalar) {
      if (typeof scalar.value === 'number' || typeof scalar.value === 'boolean') scalar.value = scalar.source;
    },
  });
  const source = { text, lineAt: lineFinder(text) };
  return childOf({ file, line: 1, source }, dataOf(document), document.contents);
}

function childOf(parent: Omit<Entry, 'value' | 'node'>, value: unknown, node: unknown, key = node): Entry {
  const start = isLocated(key) ? key.range?.[0] : undefined;
  return { ...parent, value, node, line: start === undefined ? parent.line : parent.source.lineAt(start) };
}

const isLocated = (node: unknown): node is Node =>
  isScalar(node) || isMap(node) || isSeq(node) || isAlias(node);

/** A single value counts as a list of one. */
export function itemsOf(entry: Entry | undefined): Entry[] {
  if (!entry || entry.value === null) return [];
  const { value, node } = entry;
  if (!Array.isArray(value)) return [entry];
  return value.map((item, index) => childOf(entry, item, isSeq(node) ? node.items[index] : undefined));
}

/** In the order written. */
export function pairsOf(entry: Entry): [string, Entry][] {
  if (!isRecord(entry.value)) return [];
  const written = isMap(entry.node) ? entry.node.items : [];
  const pairs = new Map(written.map((pair) => [isScalar(pair.key) ? pair.key.source : undefined, pair]));
  return Object.entries(entry.value).map(([key, value]) => {
    const pair = pairs.get(key);
    return [key, { ...childOf(entry, value, pair?.value, pair?.key), key }];
  });
}

/** `highRes`, `high-res` and `HIGH_RES` are one key. */
export const plainKey = (key: string): string => key.toLowerCase().replace(/[-_\s]/g, '');

export function unknownKey(key: string, entry: Entry, known: readonly string[]): UserError {
  const nearest = closest(key, known);
  // In `{ value: pass,word }` the rest of the value has become a key.
  if (entry.value === null && !isScalar(entry.node)) {
    return malformed(
      entry,
      'A key has no value.',
      'Quote values that hold a comma, and put a space after each colon.',
    );
  }
  const next = nearest ? `Did you mean "${nearest}"?` : `Use one of: ${known.join(', ')}.`;
  return malformed(entry, `Unknown key ${quote(key, 30)}.`, next);
}

/** Each of `keys` is a name and its other spellings, as in `value|text`. Any other key is refused. */
export function fieldsOf(entry: Entry, keys: readonly string[]): Fields {
  const spellings = keys.map((key) => key.split('|'));
  const fields: Fields = {};
  for (const [key, child] of pairsOf(entry)) {
    const name = spellings.find((names) => names.map(plainKey).includes(plainKey(key)))?.[0];
    if (!name)
      throw unknownKey(
        key,
        child,
        keys.map((known) => known.replace(/\|.*/, '')),
      );
    if (fields[name]) throw malformed(child, `"${name}" is given twice.`, `Remove "${key}".`);
    fields[name] = child;
  }
  return fields;
}

/** Whether YAML took a part of what was typed for a tag (`!pass`) or a comment (`Order #12`). */
function losesText({ tag, type, range }: Scalar, text: string): boolean {
  const after = range ? text.slice(range[1], range[1] + 3) : '';
  return tag?.startsWith('!') === true || (type === 'PLAIN' && /^ #[^\s#]/.test(after));
}

/** May be empty. `what` names the entry in errors. */
export function typedTextOf(entry: Entry, what: string): string {
  if (isScalar(entry.node) && losesText(entry.node, entry.source.text)) {
    throw malformed(
      entry,
      `YAML drops a part of ${what} at "!" or "#".`,
      `${QUOTE_IT} Start a comment with "# ".`,
    );
  }
  if (typeof entry.value === 'string') return entry.value;
  if (entry.value === null)
    throw malformed(entry, `Nothing is given for ${what}.`, `${QUOTE_IT} '' is the empty text.`);
  throw malformed(entry, `Text is needed for ${what}, not a list or a map.`, QUOTE_IT);
}

export function textOf(entry: Entry, what: string): string {
  const text = entry.value === null && !isScalar(entry.node) ? '' : typedTextOf(entry, what).trim();
  if (!text) throw malformed(entry, `Nothing is given for ${what}.`, 'Write it after the colon.');
  return text;
}

export function optionalTextOf(entry: Entry | undefined, what: string): string | undefined {
  return (entry && entry.value !== null && typedTextOf(entry, what).trim()) || undefined;
}

export function flagOf(entry: Entry | undefined, what: string): boolean | undefined {
  if (!entry) return undefined;
  const word = typeof entry.value === 'string' ? keywordOf(entry.value) : '';
  if (/^(true|yes|on)$/.test(word)) return true;
  if (/^(false|no|off)$/.test(word)) return false;
  throw malformed(
    entry,
    `"${what}" is neither true nor false.`,
    `Write "${what}: true" or "${what}: false".`,
  );
}

/** A list, or one text with commas. */
export function tagsOf(entry: Entry | undefined): string[] {
  const tags = itemsOf(entry).flatMap((item) => optionalTextOf(item, 'a tag')?.split(',') ?? []);
  return tags.map((tag) => tag.trim()).filter(Boolean);
}
