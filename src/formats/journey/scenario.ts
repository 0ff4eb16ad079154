// A scenario is Markdown with YAML front matter: a situation, numbered steps, and how they should feel.
import { parse } from 'node:path';
import type { ListItem, PhrasingContent, RootContent } from 'mdast';
import { LIMITS, TOO_DEEP } from '../../core/limits.js';
import { collapseSpace } from '../../core/text.js';
import { readText } from '../../io/read.js';
import { type Fields, malformed, optionalTextOf, pairsOf, parseEntry, tagsOf } from './entry.js';

const PRIORITIES = ['low', 'medium', 'high', 'critical'] as const;
// Markdown parsers take quadratic time on some input, and a real scenario is a page long.
const MAX_SCENARIO_BYTES = 32 * 1024;
const DEEP_LINE = new RegExp(`^(?:[ \\t]*(?:>|[-*+][ \\t]|\\d+[.)][ \\t])){${LIMITS.nestingLevels + 1}}`);
/** Emphasis stays as typed, since `**Save**` marks a label and `pa*ss*word` is a value. */
const WITHOUT_EMPHASIS = { extensions: [{ disable: { null: ['attention'] } }] };
const FRONT_MATTER = /^(\s*---[ \t]*\n(?:[^\n]*\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|$)/;

export interface ScenarioStep {
  text: string;
  line: number;
  /** It ends in a colon, and the steps nested in it follow. */
  introduces?: boolean;
}

export interface Scenario {
  id: string;
  title: string;
  /** A persona's key, or `any`. */
  persona: string;
  priority: (typeof PRIORITIES)[number];
  tags: string[];
  context: string;
  steps: ScenarioStep[];
  expected: string[];
  edgeCases: string[];
}

function inlineText(nodes: readonly PhrasingContent[], source: string): string {
  const parts = nodes.map((node) => {
    const typed = source.slice(node.position?.start.offset, node.position?.end.offset);
    if (node.type === 'text') return node.value;
    if (node.type === 'break') return ' ';
    if (node.type === 'html' && typed.startsWith('<!--')) return '';
    if (node.type !== 'link') return typed;
    const label = inlineText(node.children, source);
    return typed.startsWith('<') ? label : `"${label}"`;
  });
  return parts
    .join('')
    .split('\n')
    .map((line) => line.trim())
    .join(' ');
}

/** Every item of the lists among `blocks`, each followed by those nested in it. */
function listItems(blocks: readonly RootContent[], source: string): ScenarioStep[] {
  const read = ({ children, position }: ListItem): ScenarioStep[] => {
    const text = prose(children, source).join(' ');
    const nested = listItems(children, source);
    const introduces = nested.length > 0 && /:\**$/.test(text);
    const line = position?.start.line ?? 1;
    return text ? [{ text, line, ...(introduces && { introduces }) }, ...nested] : nested;
  };
  return blocks.flatMap((block) => (block.type === 'list' ? block.children.flatMap(read) : []));
}

const prose = (blocks: readonly RootContent[], source: string): string[] =>
  blocks.flatMap((block) => (block.type === 'paragraph' ? inlineText(block.children, source) : []));

/** What stands under the first heading that matches, down to the next heading of its rank. */
function section(blocks: readonly RootContent[], source: string, name: RegExp): RootContent[] {
  const titleOf = (nodes: PhrasingContent[]) =>
    collapseSpace(inlineText(nodes, source).replace(/[^\p{L}]+/gu, ' '));
  const start = blocks.findIndex((block) => block.type === 'heading' && name.test(titleOf(block.children)));
  const heading = blocks[start];
  if (heading?.type !== 'heading') return [];
  const rest = blocks.slice(start + 1);
  const end = rest.findIndex((block) => block.type === 'heading' && block.depth <= heading.depth);
  return end < 0 ? rest : rest.slice(0, end);
}

function splitFrontMatter(text: string, file: string): { fields: Fields; body: string } {
  const [whole, yaml] = text.match(FRONT_MATTER) ?? [];
  if (!whole || !yaml) {
    if (!/^\s*---[ \t]*\n/.test(text)) return { fields: {}, body: text };
    throw malformed(
      { file, line: 1 },
      'The front matter never ends.',
      'Close it with a line of three dashes.',
    );
  }
  const pairs = pairsOf(parseEntry(yaml, file)).map(([key, entry]) => [key.toLowerCase(), entry] as const);
  // Blank lines take its place, so that the body keeps its line numbers.
  return { fields: Object.fromEntries(pairs), body: whole.replace(/[^\n]/g, '') + text.slice(whole.length) };
}

/** Text from a web page has no-break spaces, and with one after its marker a step would be no list item. */
const withPlainMarkers = (markdown: string): string =>
  markdown.replace(/^[ \u00a0]*(?:(?:#{1,6}|[-*+]|\d{1,9}[.)]|[\w-]+:)[ \u00a0]+)?/gm, (marker) =>
    marker.replaceAll('\u00a0', ' '),
  );

/** Only the steps matter to a walk, so whatever else is missing gets a default. */
export async function readScenario(path: string): Promise<Scenario> {
  const { fields, body } = splitFrontMatter(withPlainMarkers(await readText(path, MAX_SCENARIO_BYTES)), path);
  const deepLine = body.split('\n').findIndex((line) => DEEP_LINE.test(line)) + 1;
  if (deepLine) throw malformed({ file: path, line: deepLine }, `This is ${TOO_DEEP}.`, 'Flatten the list.');
  const { fromMarkdown } = await import('mdast-util-from-markdown');
  const blocks = fromMarkdown(body, WITHOUT_EMPHASIS).children;
  const under = (name: RegExp) => section(blocks, body, name);
  const bullets = (name: RegExp) => listItems(under(name), body).map(({ text }) => text);
  const field = (name: string) => optionalTextOf(fields[name], `"${name}"`);

  const id = field('id') ?? parse(path).name;
  const heading = blocks.find((block) => block.type === 'heading');
  return {
    id,
    title: field('title') ?? (heading?.depth === 1 ? inlineText(heading.children, body) : id),
    persona: field('persona') ?? 'any',
    priority: PRIORITIES.find((priority) => priority === field('priority')?.toLowerCase()) ?? 'medium',
    tags: tagsOf(fields.tags),
    context: prose(under(/^context$/i), body).join('\n\n'),
    steps: listItems(under(/^(test )?steps( to \w+)?$/i), body),
    expected: bullets(/^expected\b/i),
    edgeCases: bullets(/^edge cases?$/i),
  };
}
