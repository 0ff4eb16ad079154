import { referencesOf } from '../../../facts/fields.js';
import { nameOf, textOf } from '../../../facts/names.js';
import { descendantsOf, isPseudo, type PageNode } from '../../../facts/page.js';
import { shownTextOf } from '../../../facts/passages.js';
import { NEW_WINDOW } from '../../../facts/words/meaning.js';
import { defineCheck, fail } from '../../check.js';
import { regionOf } from '../../groups.js';
import { linksOf } from './reading.js';

const SIGN_NAME = /external|new-?(window|tab)|open.in.new|launch|up-right|outbound|↗/i;

/** An icon after the words of a link is taken for the usual sign. */
function showsSign(link: PageNode): boolean {
  const parts = descendantsOf(link).filter(({ box }) => box);
  const last = link.children.findLast((child) => (child.box && child.text?.trim() !== '') || isPseudo(child));
  return (
    (last !== undefined && /^(::after|svg|img|i)$/.test(last.tag) && shownTextOf(link) !== '') ||
    [link, ...parts].some(({ attrs, text }) => SIGN_NAME.test(`${attrs.class} ${text}`))
  );
}

export const unannouncedWindow = defineCheck({
  id: 'unannounced-window',
  title: 'A link opens a new window without saying so',
  category: 'accessibility',
  severity: 'low',
  wcag: ['3.2.5'],
  why: 'People who do not see the new tab open find that Back no longer works.',
  fix: 'Drop target="_blank", or add "opens in a new tab" to the link’s text.',
  needs: ['page'],

  *run({ page }) {
    for (const link of linksOf(page)) {
      if (link.attrs.target?.toLowerCase() !== '_blank' || 'download' in link.attrs) continue;
      if (/^(mailto|tel|sms|javascript):/i.test(link.attrs.href ?? '')) continue;
      const said = [nameOf(link), link.attrs.title, ...referencesOf(link, 'aria-describedby').map(textOf)];
      if (NEW_WINDOW.has(said.join(' ')) || showsSign(link)) continue;
      yield fail(link, {
        summary: 'It has target="_blank", and neither its words nor an icon tell of that.',
        locator: regionOf(link),
      });
    }
  },
});
