// Playwright's ARIA snapshot as a tree: plain or with refs, bare or inside a Markdown page.
import { UserError } from '../core/errors.js';
import { collapseSpace } from '../core/text.js';
import { ANY_ALIASES, parseYamlDocument } from '../core/yaml.js';

export interface AriaNode {
  /** `text` for a run of text, and `fragment` for the root. */
  role: string;
  /** The accessible name, or the text. Playwright leaves out a name that the children repeat. */
  name: string;
  /** From square brackets, such as `level`. A bare `[checked]` has an empty value. */
  states: Record<string, string>;
  /** From children such as `/url` and `/placeholder`. */
  props: Record<string, string>;
  children: AriaNode[];
  parent?: AriaNode;
}

export interface AriaTree {
  root: AriaNode;
  /** In reading order, without the root and what is `aria-hidden`. */
  nodes: AriaNode[];
  /** The page's address, when the Markdown around the tree gives it. */
  url?: string;
}

const FENCE = /^ {0,3}(?:`{3,}|~{3,})(.*)$/m;
const PAGE_URL = /^- Page URL: *(\S+)/m;
/** Headings, prose and notes such as `- Page Title: Cart` around a tree that has no fence. */
const WRAPPING = /^(?:- [A-Z]|[^\s\-[\]]).*$/gm;
/** A name that starts and ends with a slash may stand without quotes. */
const KEY = /^([a-z][a-z-]*)(?: +("(?:[^"\\]|\\.)*"|\/.*\/))?((?: *\[[^\][]*\])*)$/s;
const STATE = /\[([\w-]+)(?:=([^\]]*))?\]/g;

const blankNode = (role: string, name = ''): AriaNode => ({
  role,
  name,
  states: {},
  props: {},
  children: [],
});

function nodeOf(key: string): AriaNode {
  const [, role, name = '', states = ''] = KEY.exec(key.trim()) ?? [];
  if (!role) throw new SyntaxError(`"${key}" is no role.`);
  const node = blankNode(role, collapseSpace(name.startsWith('"') ? JSON.parse(name) : name));
  for (const [, state = '', value = ''] of states.matchAll(STATE)) node.states[state] = value;
  return node;
}

function adopt(parent: AriaNode, child: AriaNode): AriaNode {
  parent.children.push(Object.assign(child, { parent }));
  return child;
}

function addText(parent: AriaNode, text: unknown): void {
  const name = typeof text === 'string' ? collapseSpace(text) : '';
  if (name) adopt(parent, blankNode('text', name));
}

function addItems(parent: AriaNode, items: unknown[]): void {
  for (const item of items) {
    const entries = item instanceof Map ? [...item] : [[item]];
    for (const [key, value] of entries) {
      if (typeof key !== 'string') throw new SyntaxError('An entry is no role.');
      if (key === 'text') addText(parent, value);
      else if (key.startsWith('/')) parent.props[key.slice(1)] = String(value ?? '');
      else if (Array.isArray(value)) addItems(adopt(parent, nodeOf(key)), value);
      else addText(adopt(parent, nodeOf(key)), value);
    }
  }
}

export const ariaDescendantsOf = (node: AriaNode): AriaNode[] =>
  node.children.flatMap((child) => [child, ...ariaDescendantsOf(child)]);

const exposedIn = (node: AriaNode): AriaNode[] =>
  node.children.flatMap((child) => ('aria-hidden' in child.states ? [] : [child, ...exposedIn(child)]));

/** The last YAML block of a Markdown page, or the text itself when it has no fence. */
function yamlIn(markdown: string): string | undefined {
  const [text = '', ...parts] = markdown.split(FENCE);
  if (parts.length === 0) return text.replace(WRAPPING, '');
  // A closed block is four parts: its language, its content, the rest of its closing line, and what follows.
  const start = parts.findLastIndex(
    (part, at) => at % 4 === 0 && /^(ya?ml)?$/i.test(part.trim()) && /^\s*[-[]/.test(parts[at + 1] ?? ''),
  );
  return start >= 0 && start + 2 < parts.length ? parts[start + 1] : undefined;
}

/**
 * Undefined when the text is no whole snapshot: to judge a part would raise false alarms. `onLimit` is told
 * when that is because of a limit.
 */
export function parseAria(markdown: string, onLimit?: (note: string) => void): AriaTree | undefined {
  const text = markdown.replace(/\r\n?/g, '\n');
  const yaml = yamlIn(text) ?? '';
  const root = blankNode('fragment');
  try {
    // With the failsafe schema, a page's "null" or "1.50" stays the text that it was.
    const { document } = parseYamlDocument(yaml, 'It', { schema: 'failsafe' });
    const items: unknown = document.toJS({ ...ANY_ALIASES, mapAsMap: true });
    if (!Array.isArray(items)) return undefined;
    addItems(root, items);
  } catch (error) {
    if (error instanceof UserError) onLimit?.(error.message);
    return undefined;
  }
  return { root, nodes: exposedIn(root), url: PAGE_URL.exec(text)?.[1] };
}
