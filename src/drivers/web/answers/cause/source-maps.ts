// From a place in a generated sheet or script to the place in its source.

import { AnyMap, originalPositionFor, type TraceMap } from '@jridgewell/trace-mapping';
import type { Place } from '../../../../core/cause.js';
import { memoise } from '../../../../core/collections.js';
import { decoded } from '../../../../core/url.js';
import type { Tab } from '../../tab.js';
import { loadText } from './load.js';

/** Decoded maps are large, and a long run may meet a new one on every page. */
const MAX_CACHED = 32;
const MAP_COMMENT = /^\/\/[#@] sourceMappingURL=(\S+)\s*$/gm;

export interface Generated {
  url: string;
  /** Tells apart files that were served under one address. */
  version?: number;
  mapUrl: string | undefined;
}

/** `line` counts from 1 and `column` from 0. */
export interface Position {
  line: number;
  column: number;
}

type Cache<T> = Map<string, Promise<T | undefined>>;

/** A run has one browser, so its pages share what was loaded. */
const cachesOf = memoise((_browser: object) => ({
  maps: new Map() as Cache<TraceMap>,
  mapUrls: new Map() as Cache<string>,
}));
const cachesFor = ({ page }: Tab) => cachesOf(page.context().browser() ?? page);

/** A missing, slow or broken file is remembered too. It costs only the mapping. */
function cached<T>(cache: Cache<T>, key: string, load: () => Promise<T | undefined>): Promise<T | undefined> {
  const value = cache.get(key) ?? load().catch(() => undefined);
  cache.delete(key);
  cache.set(key, value);
  for (const stalest of [...cache.keys()].slice(0, -MAX_CACHED)) cache.delete(stalest);
  return value;
}

async function textAt(tab: Tab, address: string): Promise<string | undefined> {
  // Node decodes a `data:` address itself, with no request.
  if (address.startsWith('data:')) return (await fetch(address)).text();
  return loadText(tab, address);
}

/** Without host and query, and without a bundler's prefix such as `webpack://app/./`. */
export function fileNameOf(address: string): string | undefined {
  if (!URL.canParse(address)) return address || undefined;
  const { protocol, pathname } = new URL(address);
  if (!pathname.startsWith('/')) return undefined;
  const path = decoded(pathname);
  if (protocol === 'file:') return path;
  return path.replace(/\/$/, '/index.html').replace(/^\/(\(.+?\)\/)?/, '');
}

/** The map that a script names in its last comment. */
export function mapUrlOfScript(tab: Tab, url: string): Promise<string | undefined> {
  return cached(cachesFor(tab).mapUrls, url, async () => {
    const script = await textAt(tab, url);
    return [...(script ?? '').matchAll(MAP_COMMENT)].at(-1)?.[1];
  });
}

export async function originalPlaceOf(
  tab: Tab,
  { url, version, mapUrl }: Generated,
  position: Position,
): Promise<Place | undefined> {
  if (!mapUrl) return undefined;
  const map = await cached(cachesFor(tab).maps, `${url} ${version} ${mapUrl}`, async () => {
    const isInline = mapUrl.startsWith('data:');
    const address = isInline ? mapUrl : new URL(mapUrl, url).href;
    const text = await textAt(tab, address);
    return text === undefined ? undefined : new AnyMap(text, isInline ? url : address);
  });
  try {
    const { source, line } = map ? originalPositionFor(map, position) : {};
    const file = source && fileNameOf(source);
    return file && line ? { file, line } : undefined;
  } catch {
    // Mappings are decoded on first use, so a broken map may show only here.
    return undefined;
  }
}
