// The block is written by hand, so it is seldom well-formed XML. Only our four tags are markup.
import { Parser } from 'htmlparser2';
import { InvalidCriteria } from '../../core/criteria.js';
import { LIMITS, TOO_DEEP } from '../../core/limits.js';
import { quote } from '../../core/text.js';

export type Attributes = Record<string, string>;
export type Token =
  | { kind: 'open'; name: string; attributes: Attributes }
  | { kind: 'close'; name: string }
  | { kind: 'text'; text: string };

const MAX_ATTRIBUTES = 100;
/** Editors that curl quotes do so in attributes too. */
const VALUE = String.raw`"[^"]*"|'[^']*'|[“”„][^“”„]*[“”]|[‘’][^‘’]*[‘’]|[^\s"'“”‘’<>]+(?<!/(?=>))`;
const ATTRIBUTE = String.raw`([\w:-]+)\s*=\s*(${VALUE})`;
const TAG = String.raw`<(?<slash>/?)(?<name>visual_criteria|criterion|screen|assert)(?<attributes>(?:\s+${ATTRIBUTE}){0,${MAX_ATTRIBUTES}})\s*(?<end>/?>)`;
/** It was meant as a tag. To read it as text would drop a criterion or an assert without a word. */
const BROKEN_TAG = String.raw`(?<broken><(?:criterion|assert)\b|<screen\s+\w+\s*=|<[\w-]+\s[^<>]{0,200}\b(?:kind|weight)\s*=)`;
const MARKUP = String.raw`(?<opener><!\[CDATA\[|<!--)|${TAG}|${BROKEN_TAG}|<`;

/** One in backticks, as in "see the `<visual_criteria>` below", only speaks of the block. */
const OPENER = /<visual_criteria\b(?!>`)/i;
const CLOSER = /<\/visual_criteria\s*>/i;

/** The first span from `<visual_criteria` to the next `</visual_criteria>`. */
export function blockIn(text: string): string | undefined {
  const start = text.search(OPENER);
  const rest = text.slice(start);
  if (start < 0 || /^<visual_criteria\s*\/>/i.test(rest)) return undefined;
  const end = rest.search(CLOSER);
  if (end < 0) throw new InvalidCriteria('the block has no </visual_criteria>');
  return rest.slice(0, end);
}

function wellFormedAttributes(text: string): string {
  const names = new Set<string>();
  return Array.from(text.matchAll(new RegExp(ATTRIBUTE, 'g')), ([, typed = '', value = '']) => {
    const name = typed.toLowerCase();
    if (names.has(name)) throw new InvalidCriteria(`a tag has ${name} twice: ${quote(text)}`);
    names.add(name);
    const bare = /^["'“”„‘’]/.test(value) ? value.slice(1, -1) : value;
    return ` ${name}="${bare.replaceAll('"', '&quot;')}"`;
  }).join('');
}

/** Even a lenient parser takes `<13pt` for a tag, and loses the text up to the next `>`. */
function wellFormed(block: string): string {
  const markup = new RegExp(MARKUP, 'gi');
  // Known beforehand, so that openers which never close are not each followed to the end.
  const lastAt = { '-->': block.lastIndexOf('-->'), ']]>': block.lastIndexOf(']]>') };
  let [xml, done] = ['', 0];
  for (let match = markup.exec(block); match; match = markup.exec(block)) {
    const { index, groups: { opener, slash, name, attributes = '', end, broken } = {} } = match;
    if (broken) {
      const [line = ''] = block.slice(index).split('\n', 1);
      throw new InvalidCriteria(`cannot read the tag ${quote(line)}`);
    }
    xml += block.slice(done, index);
    const closer = opener === '<!--' ? '-->' : ']]>';
    if (name) xml += `<${slash}${name.toLowerCase()}${wellFormedAttributes(attributes)}${end}`;
    else if (opener && lastAt[closer] >= markup.lastIndex) {
      markup.lastIndex = block.indexOf(closer, markup.lastIndex) + closer.length;
      if (closer === ']]>') xml += block.slice(index, markup.lastIndex);
    } else xml += `&lt;${match[0].slice(1)}`;
    done = markup.lastIndex;
  }
  return xml + block.slice(done);
}

/** Every tag that opens is closed, if only by the end of what holds it. */
export function tokensOf(block: string): Token[] {
  const tokens: Token[] = [];
  let depth = 0;
  new Parser(
    {
      onopentag(name, attributes) {
        if (++depth > LIMITS.nestingLevels) throw new InvalidCriteria(`its tags are ${TOO_DEEP}`);
        tokens.push({ kind: 'open', name, attributes });
      },
      onclosetag(name, isImplied) {
        depth--;
        // Where its name ends and the criterion's text begins would be a guess.
        if (name === 'screen' && isImplied)
          throw new InvalidCriteria('a screen is not written as <screen>Name</screen>');
        tokens.push({ kind: 'close', name });
      },
      ontext: (text) => tokens.push({ kind: 'text', text }),
    },
    { xmlMode: true },
  ).end(wellFormed(block));
  return tokens;
}
