// Which folder to serve as `/`, so that a page finds what it refers to by `../` and by `/`.

import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { bareUrl } from '../../core/url.js';
import { isWithin } from '../../io/paths.js';
import { kindOfPath, readText } from '../../io/read.js';

// No parser is needed: a wrong match names no file, and so counts for nothing.
const LEAD = String.raw`\b(?:src|srcset|href|poster)\s*=|\burl\(|\bimport\b\(?|\bfrom\b|\bfetch\(`;
const REFERENCE = new RegExp(String.raw`(?:${LEAD})\s*(?:"([^"\n]+)"|'([^'\n]+)'|([^\s"'<>)]+))`, 'gi');
const REFERS_ON = /\.(css|m?js)$/i;

function pathOf(reference: string): string[] {
  if (/^([a-z][\w+.-]*:|\/\/)/i.test(reference)) return [];
  try {
    return [
      decodeURIComponent(
        bareUrl(reference)
          .replace(/\s+[\d.]+[wx]\b.*$/, '')
          .trim(),
      ),
    ];
  } catch {
    return [];
  }
}

async function referencesIn(file: string): Promise<string[]> {
  const text = await readText(file).catch(() => '');
  const found = Array.from(
    text.matchAll(REFERENCE),
    ([, double, single, bare]) => double ?? single ?? bare ?? '',
  );
  return [...new Set(found)].flatMap(pathOf);
}

function remembering<T>(compute: (path: string) => T): (path: string) => T {
  const known = new Map<string, T>();
  return (path) => {
    if (!known.has(path)) known.set(path, compute(path));
    return known.get(path) as T;
  };
}

/** `folder` and its ancestors, short of those that hold a whole home or disk. */
function candidatesFrom(folder: string): string[] {
  const parent = dirname(folder);
  const isTooWide = parent === dirname(parent) || isWithin(parent, homedir());
  return isTooWide ? [folder] : [folder, ...candidatesFrom(parent)];
}

/** The nearest of `folder` and its ancestors under which `pages` find the most files. */
export async function webRootFor(folder: string, pages: readonly string[]): Promise<string> {
  const references = remembering(referencesIn);
  const kindOf = remembering(kindOfPath);

  async function countFound(root: string): Promise<number> {
    const found = new Set(pages);
    const toRead = [...pages];
    for (const file of toRead) {
      for (const reference of await references(file)) {
        const path = reference.startsWith('/') ? join(root, reference) : resolve(dirname(file), reference);
        if (found.has(path) || !isWithin(root, path) || (await kindOf(path)) !== 'file') continue;
        found.add(path);
        if (REFERS_ON.test(path)) toRead.push(path);
      }
    }
    return found.size;
  }

  let best = { root: folder, count: 0 };
  for (const root of candidatesFrom(folder)) {
    const count = await countFound(root);
    if (count > best.count) best = { root, count };
  }
  return best.root;
}
