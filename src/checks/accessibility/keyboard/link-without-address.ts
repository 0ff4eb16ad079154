import { groupBy } from '../../../core/collections.js';
import { labelOf, nameOf } from '../../../facts/names.js';
import { closest, descendantsOf, type PageNode } from '../../../facts/page.js';
import { roleOf } from '../../../facts/roles.js';
import { defineCheck, fail } from '../../check.js';
import { andTheRest, hiddenAround, isOnOffer } from './stops.js';

/** A bare `#` does lead to the top of the page. */
const TO_TOP = /\btop\b|^up$|scroll-?up|[↑▲]/i;

/** The first entry of a table of contents, whose others lead to places further down. */
function headsContents(el: PageNode): boolean {
  const list = closest(el, ({ tag }) => tag === 'ul' || tag === 'ol');
  const [first, ...rest] = list ? descendantsOf(list).filter(({ tag }) => tag === 'a') : [];
  return first === el && rest.length > 0 && rest.every(({ attrs }) => /^#\w/.test(attrs.href ?? ''));
}

function stubOf(el: PageNode): string | undefined {
  const href = el.attrs.href?.trim() ?? '';
  if (/^javascript:/i.test(href)) return 'javascript:';
  const leadsUp =
    headsContents(el) || [nameOf(el), el.attrs.class, el.attrs.id].some((words) => TO_TOP.test(words ?? ''));
  return /^#!?$/.test(href) && !leadsUp && !el.attrs['aria-current'] ? '#' : undefined;
}

export const linkWithoutAddress = defineCheck({
  id: 'link-without-address',
  title: 'A link has no real address',
  category: 'accessibility',
  severity: 'low',
  wcag: ['4.1.2'],
  why: 'It is announced as a link but leads nowhere. If it is a button in disguise, Space does not work it.',
  fix: 'Give it the address that it leads to, or make it a <button> if it runs a script.',
  needs: ['page'],
  // It changes nothing, but belongs with the checks that `probes: false` turns off.
  probes: true,

  *run({ page }) {
    const links = page.elements.filter(
      (el) => el.tag === 'a' && roleOf(el) === 'link' && stubOf(el) && isOnOffer(el) && !hiddenAround(el),
    );
    for (const [stub, group] of groupBy(links, stubOf)) {
      yield fail(group[0], {
        summary: `The address of ${labelOf(group[0])} is only "${stub}".${andTheRest(group)}`,
        measured: { links: group.length },
      });
    }
  },
});
