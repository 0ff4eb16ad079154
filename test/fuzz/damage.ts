// Generators of damaged documents. Noise alone seldom gets past the parser, so most start from a valid one.
import fc from 'fast-check';
import { parse, stringify } from 'yaml';

/** Pieces that mean something to one of the readers, or to JavaScript. */
export const PIECES = [
  ...' \t\n\r"\'`“”\\/<>[]{}()*&!#%@|?:;,.-=+_$0a\0\u00a0\u2028\ufeff\ue000\u001b😀',
  ...['- ', ': ', '? ', '---\n', '...\n', '&a ', '*a', '<<: ', '!!set ', '!!binary ', '!!timestamp ', '|\n'],
  ...['<!--', '-->', '<![CDATA[', ']]>', '<screen>', '</screen>', '</criterion>', '<assert ', '&#x110000;'],
  ...['```', '## ', '1. ', '**', ' and ', ' the ', 'in a, ', 'css=', ' @ ', '[1ms] ', '\u001b[31m'],
  ...['__proto__', 'constructor', 'toString', '1e999', '-1', '.nan', 'null', 'true', '%zz', `\${A}`],
];

const piece = fc.constantFrom(...PIECES);
const phrase = fc.array(piece, { maxLength: 4 }).map((pieces) => pieces.join(''));

const textEdit = fc.record({
  kind: fc.constantFrom('insert', 'insert', 'replace', 'repeat', 'move', 'end'),
  at: fc.nat(),
  length: fc.nat(30),
  phrase,
});

function editText(text, { kind, at, length, phrase }) {
  const start = at % (text.length + 1);
  const [before, part, after] = [
    text.slice(0, start),
    text.substr(start, length),
    text.slice(start + length),
  ];
  if (kind === 'insert') return before + phrase + part + after;
  if (kind === 'replace') return before + phrase + after;
  if (kind === 'repeat') return before + part.repeat(length) + after;
  return kind === 'move' ? before + after + part : before;
}

const key = fc.constantFrom('__proto__', 'toString', 'valueOf', 'constructor', 'length', 'width', 'text', '');
const { value: oddValue } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 2 },
    fc.constantFrom(null, true, 0, -1, 1.5, 2 ** 53, Number.NaN, Number.POSITIVE_INFINITY),
    phrase,
    fc.array(tie('value'), { maxLength: 2 }),
    fc.dictionary(key, tie('value'), { maxKeys: 2 }),
  ),
}));

const dataEdit = fc.record({
  kind: fc.constantFrom('set', 'set', 'set', 'add', 'delete', 'wrap'),
  at: fc.nat(),
  key,
  value: oddValue,
});

const slotsIn = (data) =>
  data && typeof data === 'object'
    ? Object.keys(data).flatMap((name) => [[data, name], ...slotsIn(data[name])])
    : [];

function editData(holder, { kind, at, key, value }) {
  const slots = slotsIn(holder);
  if (slots.length === 0) return holder;
  const [parent, name] = slots[at % slots.length];
  const put = (where, what) =>
    Object.defineProperty(parent, where, {
      value: what,
      enumerable: true,
      configurable: true,
      writable: true,
    });
  if (kind === 'delete') delete parent[name];
  else if (kind === 'wrap') put(name, [parent[name]]);
  else put(kind === 'add' && !Array.isArray(parent) ? key : name, structuredClone(value));
  return holder;
}

const few = (edit) => fc.array(edit, { minLength: 1, maxLength: 3 });

/** The sample with its text edited, or with its values swapped if it is JSON or YAML; or noise. */
export function damaged({ file, sample }) {
  const print = file.endsWith('.json') ? JSON.stringify : stringify;
  const reshaped = few(dataEdit).map((edits) => print(edits.reduce(editData, [parse(sample)])[0] ?? null));
  return fc.oneof(
    { weight: 5, arbitrary: few(textEdit).map((edits) => edits.reduce(editText, sample)) },
    { weight: /\.(json|yaml)$/.test(file) ? 6 : 0, arbitrary: reshaped },
    { weight: 1, arbitrary: fc.array(piece, { maxLength: 40 }).map((pieces) => pieces.join('')) },
    { weight: 1, arbitrary: fc.uint8Array({ maxLength: 60 }) },
  );
}
