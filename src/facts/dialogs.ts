import { modalOf, overlaysAround } from './overlays.js';
import { ancestorsOf, isInside, type PageNode } from './page.js';
import { roleOf } from './roles.js';

/** By its markup or by its looks. A consent banner counts as one. */
export function isInDialog(el: PageNode): boolean {
  const modal = modalOf(el.page)?.node;
  return (
    (modal !== undefined && isInside(el, modal)) ||
    ancestorsOf(el).some((outer) => roleOf(outer)?.endsWith('dialog')) ||
    overlaysAround(el).some(({ kind }) => kind === 'dialog' || kind === 'consent')
  );
}
