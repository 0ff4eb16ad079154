// The list of pages as a run keeps it, so that a resumed run need not look for them again.
import { digestOf } from '../../core/fingerprint.js';
import type { Gap } from '../../core/run.js';
import type { Target } from '../../drivers/sites/targets.js';
import { redactPatterns } from '../../drivers/web/secrets.js';
import type { Found } from '../../store/progress.js';

/** Where a search begins. */
export interface Outset {
  starts: readonly Target[];
  sitemap?: string;
}

const digestOfOutset = ({ starts, sitemap = '' }: Outset): string =>
  digestOf([sitemap, ...starts.map(({ url }) => url)].map(redactPatterns).join('\n'));

/** All before the path. It may hold a password, and a folder is served on another port each time. */
const rootOf = (address: string): string => new URL('/', address).href.slice(0, -1);

/** Undefined when a page that was found has a secret in its address, which no run keeps. */
export function packFound(outset: Outset, targets: readonly Target[], notSeen: Gap[]): Found | undefined {
  const places = new Map(outset.starts.map((target, at) => [target, at]));
  const roots = new Map(
    outset.starts.map(({ address, blocker }, at) => [blocker ? '' : rootOf(address), at]),
  );
  const pages = targets.map((target) => {
    const place = places.get(target);
    if (place !== undefined) return place;
    const { url, route, linkedFrom, isListed } = target;
    const root = rootOf(target.address);
    const start = roots.get(root);
    const address = new URL(target.address).href.slice(start === undefined ? 0 : root.length);
    return { url, route, address, start, isListed, linkedFrom: linkedFrom && redactPatterns(linkedFrom) };
  });
  const hasSecret = pages.some(
    (page) => typeof page !== 'number' && redactPatterns(page.address) !== page.address,
  );
  return hasSecret ? undefined : { outset: digestOfOutset(outset), pages, notSeen };
}

/** Undefined when the search would now begin elsewhere, as after a change to the `--urls` file. */
export function unpackFound(outset: Outset, found: Found): Target[] | undefined {
  if (found.outset !== digestOfOutset(outset)) return undefined;
  return found.pages.flatMap((page) => {
    if (typeof page === 'number') return outset.starts[page] ?? [];
    const { start, address, ...rest } = page;
    const home = start === undefined ? undefined : outset.starts[start];
    return { ...rest, address: (home ? rootOf(home.address) : '') + address };
  });
}
