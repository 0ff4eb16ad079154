// Code hosts attach each finding to a file of the repository, and a browser knows only what was served.

import { basename, dirname, join, relative } from 'node:path/posix';
import { groupBy } from '../../core/collections.js';
import type { Finding } from '../../core/finding.js';
import type { Run, Step } from '../../core/run.js';
import { decoded } from '../../core/url.js';

/** Its paths start at the repository's root and have forward slashes. */
export interface Repository {
  /** The root as a `file:` URL that ends in a slash. */
  url: string;
  /** The working folder; empty at the root. */
  folder: string;
  /** Never empty. */
  files: readonly string[];
  /** 0 for a file that cannot be read. */
  lineCountOf(path: string): number;
}

export interface Source {
  path: string;
  line: number;
}

export interface Sources {
  ofFinding(finding: Finding): Source;
  ofStep(step: Step | undefined): Source;
}

/** Where a finding goes when nothing in the repository is known to be its source. */
const ANCHORS = ['uxray.config.yaml', 'uxray.config.yml', 'uxray.config.json', 'package.json', 'README.md'];

const only = <T>(items: readonly T[]): T | undefined => (items.length === 1 ? items[0] : undefined);

export function sourcesIn(repository: Repository, run: Run): Sources {
  const { folder, files } = repository;
  const known = new Set(files);
  const byName = groupBy(files, (path) => basename(path));
  const routes = new Map(run.steps.map(({ url, route }) => [url, route]));
  const existing = (...paths: (string | undefined)[]) => paths.find((path) => path && known.has(path));
  const anchor =
    existing(...ANCHORS.map((name) => join(folder, name)), ...ANCHORS) ??
    files.find((path) => !path.includes('/')) ??
    files[0] ??
    '';
  const rootPath = decoded(new URL(repository.url).pathname);

  /** The one file that a served path can mean. Between equals it does not guess. */
  function find(served: string | undefined, siteDir?: string): string | undefined {
    const path = served?.replaceAll('\\', '/');
    if (!path || /(^|\/)node_modules\//.test(path)) return undefined;
    const absolute = path.replace(/^(?=[a-z]:)/i, '/');
    if (absolute.startsWith(rootPath) && known.has(absolute.slice(rootPath.length)))
      return absolute.slice(rootPath.length);
    const tail = path.replace(/^(\.{0,2}\/)+/, '');
    const exact = existing(siteDir === undefined ? undefined : join(siteDir, tail), join(folder, tail));
    if (exact) return exact;
    const alike = (byName.get(basename(tail)) ?? []).filter((file) => {
      // A bare name such as index.html says too little to look far for it.
      if (!tail.includes('/')) return /^(?!\.\.)[^/]+\/[^/]+$/.test(relative(`/${folder}`, `/${file}`));
      return `/${file}`.endsWith(`/${tail}`) || (file.includes('/') && tail.endsWith(`/${file}`));
    });
    return only(alike) ?? only(alike.filter((file) => file.startsWith(`${folder}/`)));
  }

  const localPathOf = (url: string): string | undefined =>
    url.startsWith(repository.url)
      ? decoded(url.slice(repository.url.length).replace(/[?#].*/, ''))
      : undefined;
  const routeOf = (url: string): string => decoded((routes.get(url) ?? '').replace(/[?#].*/, ''));

  /** The folder that was served, when the page is a file of the repository. */
  function siteDirOf(url: string): string | undefined {
    const path = localPathOf(url);
    if (path === undefined) return undefined;
    const route = routeOf(url);
    return route && `/${path}`.endsWith(route)
      ? path.slice(0, Math.max(0, path.length - route.length))
      : dirname(path);
  }

  function pageOf(url: string): string | undefined {
    const route = routeOf(url);
    const names = /\.x?html?$/i.test(route) ? [route] : [`${route}.html`, join(route, 'index.html')];
    return existing(localPathOf(url), ...(route ? names.map((name) => find(name)) : []));
  }

  const journeyOf = (walk: string | undefined) =>
    find(run.walks?.find(({ id }) => id === walk)?.journey.file);
  const atTop = (path: string | undefined): Source => ({ path: path ?? anchor, line: 1 });

  return {
    ofFinding({ cause = {}, occurrences: [worst] }) {
      const siteDir = worst && siteDirOf(worst.url);
      const sheet = find(cause.file, siteDir);
      if (sheet) {
        // A build step may have made the served file longer than its source.
        const { line = 1 } = cause;
        return { path: sheet, line: line >= 1 && line <= repository.lineCountOf(sheet) ? line : 1 };
      }
      return atTop(
        find(cause.componentFile, siteDir) ?? (worst && (pageOf(worst.url) ?? journeyOf(worst.walk))),
      );
    },
    ofStep: (step) => atTop(step && (journeyOf(step.play?.walk) ?? pageOf(step.url))),
  };
}
