// Reads the handlers that libraries keep for themselves. It runs in the page's world, where the page may have
// changed anything, so the driver validates the result.
import { walkTree } from './roots.js';

/** An element, a type of event, and how many handlers to add to those that the browser knows of. A `change` has its source. */
type Entry = [Node, string, number, string?];
type JQueryEvents = Record<string, { selector?: string; handler?: unknown }[]>;

interface JQuery {
  _data?(node: Node, name: 'events'): JQueryEvents | undefined;
  find?(selector: string, root: Node): Element[];
}

const TYPES =
  'click mousedown mouseup pointerdown pointerup keydown keyup keypress mouseenter mouseover pointerenter pointerover focus focusin blur focusout change'.split(
    ' ',
  );
/** React listens at its root for each type twice: on the way down and on the way up. */
const REACT_ROOT_LISTENERS = 2;
const LONGEST_SOURCE = 2000;

const sourceOf = (type: string, handler: unknown): string | undefined =>
  type === 'change' && typeof handler === 'function' ? String(handler).slice(0, LONGEST_SOURCE) : undefined;

function ofJQuery(node: Node, events: JQueryEvents, jQuery: JQuery | undefined): Entry[] {
  const matching = (selector: string) => {
    try {
      return jQuery?.find?.(selector, node) ?? [...(node as Element).querySelectorAll(selector)];
    } catch {
      return [];
    }
  };
  return TYPES.filter((type) => events[type]).flatMap((type): Entry[] => [
    // One listener of jQuery's own serves all of these.
    [node, type, -1],
    ...Array.from(events[type] ?? []).flatMap(({ selector, handler }) =>
      (selector ? matching(selector) : [node]).map(
        (target): Entry => [target, type, 1, sourceOf(type, handler)],
      ),
    ),
  ]);
}

function entriesOf(node: Node, jQuery: JQuery | undefined): Entry[] {
  const entries: Entry[] = [];
  const add = (name: string, handler?: unknown) =>
    TYPES.includes(name) && entries.push([node, name, 1, sourceOf(name, handler)]);
  let events: JQueryEvents | undefined;
  for (const key of Reflect.ownKeys(node)) {
    const [name, value] = [typeof key === 'string' ? key : `@${key.description}`, Reflect.get(node, key)];
    if (!value) continue;
    if (/^__react(Props|EventHandlers)\$/.test(name)) {
      for (const prop of Object.keys(value))
        if (typeof value[prop] === 'function')
          add(prop.replace(/^on|Capture$/g, '').toLowerCase(), value[prop]);
    } else if (name.startsWith('_reactListening') && !(node instanceof Document && !hasReact(node))) {
      entries.push(...TYPES.map((type): Entry => [node, type, -REACT_ROOT_LISTENERS]));
    } else if (/^jQuery\d+$/.test(name)) events ??= value.events ?? jQuery?._data?.(node, 'events');
    // Svelte and Solid keep a delegated handler on its element.
    else if (name === '@events') Object.keys(value).forEach(add);
    else if (/^(__|\$\$)[a-z]+$/.test(name)) add(name.slice(2));
  }
  return events ? [...entries, ...ofJQuery(node, events, jQuery)] : entries;
}

/** React marks every document that it draws in, but listens on it only where it is the root. */
const hasReact = (node: Node): boolean => Object.keys(node).some((key) => key.startsWith('__reactContainer'));

/** The entries as JSON, each with its place among the nodes that follow. */
export function handlersIn(document: Document): [string, ...Node[]] {
  const jQuery: JQuery | undefined = Reflect.get(window, 'jQuery');
  const nodes: Node[] = [document, ...walkTree().elements];
  const places = new Map<Node, number>();
  const entries = nodes
    .flatMap((node) => entriesOf(node, jQuery))
    .map(([node, type, count, source]) => [
      places.get(node) ?? places.set(node, places.size).size - 1,
      type,
      count,
      source ?? null,
    ]);
  return [JSON.stringify(entries), ...places.keys()];
}
