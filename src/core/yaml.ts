// YAML within the limits. Left alone, the parser overflows the stack on deep input, fills the memory on
// dense input, takes quadratic time over keys, and counts aliases in a way that refuses honest files.
import {
  Composer,
  CST,
  type Document,
  type DocumentOptions,
  isAlias,
  isCollection,
  isMap,
  isNode,
  isPair,
  isScalar,
  Lexer,
  LineCounter,
  Parser,
  type SchemaOptions,
  type YAMLError,
  type YAMLMap,
  YAMLParseError,
} from 'yaml';
import { UserError } from './errors.js';
import { LIMITS, sizeText, tooDeep, tooLarge } from './limits.js';

/** For `toJS` on a document from here, whose aliases are already measured. */
export const ANY_ALIASES = { maxAliasCount: -1 };

/** Besides the lists and maps, the parser's stack holds the document and the scalar in hand. */
const MAX_STACK = LIMITS.nestingLevels + 2;

/** What a node comes to with its aliases written out. */
interface Extent {
  levels: number;
  chars: number;
}

const counted = (count: number): string => count.toLocaleString('en-US');

/** Counting takes a small part of the time that parsing does, and no memory. */
function checkTokenCount(text: string, source: string): void {
  if (text.length <= LIMITS.yamlTokens) return;
  let count = 0;
  for (const lexeme of new Lexer().lex(text)) {
    if (lexeme !== CST.SCALAR && ++count > LIMITS.yamlTokens)
      throw tooLarge(source, `${counted(LIMITS.yamlTokens)} YAML tokens`);
  }
}

function* tokensOf(text: string, source: string, lineCounter: LineCounter) {
  const parser = new Parser(lineCounter.addNewLine);
  lineCounter.addNewLine(0);
  for (const lexeme of new Lexer().lex(text)) {
    for (const token of parser.next(lexeme)) {
      yield token;
      if (token.type === 'error') return;
    }
    if (parser.stack.length > MAX_STACK) throw tooDeep(source);
  }
  yield* parser.end();
}

function refuseRepeatedKey({ items }: YAMLMap): void {
  const seen = new Set<unknown>();
  for (const { key } of items) {
    if (!isScalar(key)) continue;
    const [start = 0, end = 0] = key.range ?? [];
    if (seen.has(key.value))
      throw new YAMLParseError([start, end], 'DUPLICATE_KEY', 'Map keys must be unique');
    seen.add(key.value);
  }
}

function checkContents(contents: unknown, source: string): void {
  const anchored = new Map<string, Extent>();
  const tooManyAliases = (problem: string) =>
    new UserError('too-many-aliases', {
      message: `${source} ${problem}.`,
      next: 'Use fewer aliases (*name), or write the values out.',
    });
  let [marks, addedChars] = [0, 0];

  function measure(node: unknown): Extent {
    if (!isNode(node)) return { levels: 0, chars: 0 };
    if ((isAlias(node) || node.anchor) && ++marks > LIMITS.yamlAliases)
      throw tooManyAliases(`is over the limit of ${counted(LIMITS.yamlAliases)} anchors and aliases`);
    if (isAlias(node)) {
      const extent = anchored.get(node.source) ?? { levels: 0, chars: 0 };
      addedChars += extent.chars;
      if (addedChars <= LIMITS.yamlAliasBytes) return extent;
      throw tooManyAliases(`has aliases that expand past the limit of ${sizeText(LIMITS.yamlAliasBytes)}`);
    }
    // Until it is measured, it is endless: an alias inside it stands for what holds it.
    const extent = { levels: Number.POSITIVE_INFINITY, chars: 0 };
    if (node.anchor) anchored.set(node.anchor, extent);
    if (isMap(node)) refuseRepeatedKey(node);
    const addedBefore = addedChars;
    let levels = 0;
    if (isCollection(node)) {
      const children = node.items.flatMap((item) => (isPair(item) ? [item.key, item.value] : [item]));
      levels = 1 + children.reduce((most: number, child) => Math.max(most, measure(child).levels), 0);
    }
    if (levels > LIMITS.nestingLevels) throw tooDeep(source);
    const [start = 0, end = 0] = node.range ?? [];
    return Object.assign(extent, { levels, chars: end - start + addedChars - addedBefore });
  }
  measure(contents);
}

/** One document. Throws a `UserError` that names `source` at a limit, and a `YAMLError` at the first fault. */
export function parseYamlDocument(
  text: string,
  source: string,
  options: DocumentOptions & SchemaOptions,
): { document: Document; lineCounter: LineCounter } {
  checkTokenCount(text, source);
  const lineCounter = new LineCounter();
  const locate = (fault: YAMLError): YAMLError =>
    Object.assign(fault, { linePos: [lineCounter.linePos(Math.max(0, fault.pos[0]))] });
  const composer = new Composer({ ...options, uniqueKeys: false, logLevel: 'error' });
  const [document, second] = composer.compose(tokensOf(text, source, lineCounter), true, text.length);
  if (!document) throw new Error('The composer was told to make a document of any text.');
  if (document.errors[0]) throw locate(document.errors[0]);
  if (second) {
    const [start, end] = second.range;
    throw locate(new YAMLParseError([start, end], 'MULTIPLE_DOCS', 'A second document starts'));
  }
  try {
    checkContents(document.contents, source);
  } catch (error) {
    throw error instanceof YAMLParseError ? locate(error) : error;
  }
  document.warnings.forEach(locate);
  return { document, lineCounter };
}
