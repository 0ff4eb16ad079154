import { labelOf, nameOf } from '../../../facts/names.js';
import { closest, descendantsOf, type PageNode } from '../../../facts/page.js';
import { isDisabled } from '../../../facts/roles.js';
import { defineCheck, fail } from '../../check.js';
import { regionOf } from '../../groups.js';
import { linksOf } from './reading.js';

/** A bare `#` does lead to the top of the page. */
const TO_TOP = /\btop\b|^up$|scroll-?up|[↑▲]/i;
const DISABLED_CLASS = /(^|[\s_-])disabled\b/;

/** The first entry of a table of contents, whose others lead to places further down. */
function headsContents(el: PageNode): boolean {
  const list = closest(el, ({ tag }) => tag === 'ul' || tag === 'ol');
  const [first, ...rest] = list ? descendantsOf(list).filter(({ tag }) => tag === 'a') : [];
  return first === el && rest.length > 0 && rest.every(({ attrs }) => /^#\w/.test(attrs.href ?? ''));
}

function stubOf(el: PageNode): string | undefined {
  const href = el.attrs.href?.trim() ?? '';
  // A bookmarklet is a script that is meant to be dragged away.
  if (/^javascript:/i.test(href)) return el.attrs.draggable === 'true' ? undefined : 'javascript:';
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

  *run({ page }) {
    for (const link of linksOf(page)) {
      const stub = stubOf(link);
      if (!stub || isDisabled(link) || DISABLED_CLASS.test(link.attrs.class ?? '')) continue;
      yield fail(link, {
        summary: `The address of ${labelOf(link)} is only "${stub}".`,
        locator: regionOf(link),
      });
    }
  },
});
