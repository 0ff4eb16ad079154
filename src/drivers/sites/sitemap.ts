// The text of one sitemap: a list of pages, an index of more sitemaps, or one address on each line.
import { Parser } from 'htmlparser2';
import { UserError } from '../../core/errors.js';
import { LIMITS } from '../../core/limits.js';

export interface Sitemap {
  pages: string[];
  sitemaps: string[];
  /** The XML ends before its root does. */
  isCutShort?: true;
}

function parseXml(text: string, source: string): Sitemap | undefined {
  const found: Sitemap = { pages: [], sitemaps: [] };
  const path: string[] = [];
  let root: string | undefined;
  let content = '';
  let isAtEnd = false;
  const parser = new Parser(
    {
      onopentagname(name) {
        path.push(name.replace(/^.*:/, '').toLowerCase());
        root ??= path[0];
        content = '';
        if (path.length <= LIMITS.nestingLevels || root === 'html') return;
        throw new UserError('input-too-deep', {
          message: `${source} is nested deeper than the limit of ${LIMITS.nestingLevels} levels.`,
          next: 'Check that it is a sitemap.',
        });
      },
      ontext(part) {
        content += part;
      },
      onclosetag(_name, isImplied) {
        if (path.length === 1 && isAtEnd) found.isCutShort = true;
        // An image or a video has a `loc` too, one level down. One that is never closed may be cut short.
        if (path.pop() !== 'loc' || isImplied || !content.trim()) return;
        if (path.at(-1) === 'url') found.pages.push(content.trim());
        if (path.at(-1) === 'sitemap') found.sitemaps.push(content.trim());
      },
    },
    { xmlMode: true },
  );
  parser.write(text);
  isAtEnd = true;
  parser.end();
  return root === 'urlset' || root === 'sitemapindex' ? found : undefined;
}

/** Undefined for anything else, such as the page with which an app answers every address. */
export function parseSitemap(text: string, source: string): Sitemap | undefined {
  if (/^\s*<(!doctype html|html)/i.test(text)) return undefined;
  if (/^\s*</.test(text)) return parseXml(text, source);
  const pages = text
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => /^(https?:\/\/|\/)\S*$/i.test(line));
  return pages.length > 0 ? { pages, sitemaps: [] } : undefined;
}
