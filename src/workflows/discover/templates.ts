// Tells from their addresses which pages are made from one template, so that none has to be opened to know.
import { storyIdOf } from '../../core/story.js';
import { partsOf } from './addresses.js';

/** A section with this many entries is a collection. Fewer may be the separate pages of, say, `/settings`. */
const COLLECTION_SIZE = 8;
const IDENTIFIER = /^(\d+|(?=.*\d)[\da-f-]{8,}|(?=(.*\d){3})\w{10,})$/i;
const TITLE = /^[^-_]+([-_]+[^-_]+){2,}$/;
const LANGUAGE = /^[a-z]{2}([-_][a-z]{2,4})?$/i;
/** In `index.php?page=about`, the value is the route. */
const ROUTING_PARAMETER = /^(page|view|route|action|controller|tab|p|r)$/i;

export interface Templates {
  /** The more routes it has met, the better it tells a name from a section. */
  learn(route: string): void;
  /** Such as `/products/*`. */
  of(route: string): string;
}

export function createTemplates(): Templates {
  const children = new Map<string, Set<string>>();
  const parentAt = (segments: string[], at: number) => segments.slice(0, at).join('/');

  function shapeAt(segment: string, at: number, segments: string[]): string {
    const stem = segment.replace(/\.html?$/i, '');
    const isTop = at === 0 || (at === 1 && LANGUAGE.test(segments[0] ?? ''));
    const isEntry = !isTop && (children.get(parentAt(segments, at))?.size ?? 0) >= COLLECTION_SIZE;
    return isEntry || IDENTIFIER.test(stem) || TITLE.test(stem) ? '*' : stem.replace(/\d+/g, '*');
  }

  return {
    learn(route) {
      const { segments } = partsOf(route);
      for (const [at, segment] of segments.entries()) {
        const parent = parentAt(segments, at);
        const known = children.get(parent) ?? new Set();
        if (known.size < COLLECTION_SIZE) children.set(parent, known.add(segment));
      }
    },
    of(route) {
      const story = storyIdOf(`http://host${route}`);
      if (story) return `${story.split('--', 1)[0]}--*`;
      const { segments, parameters } = partsOf(route);
      const query = parameters.map(
        ([name, value]) => `${name}=${ROUTING_PARAMETER.test(name) ? value.replace(/\d+/g, '*') : '*'}`,
      );
      const path = `/${segments.map(shapeAt).join('/')}`;
      return query.length > 0 ? `${path}?${[...new Set(query)].sort().join('&')}` : path;
    },
  };
}
