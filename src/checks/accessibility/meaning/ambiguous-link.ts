import { groupBy, memoise, uniqueBy } from '../../../core/collections.js';
import { quote } from '../../../core/text.js';
import { nearest } from '../../../facts/dom.js';
import { referencesOf } from '../../../facts/fields.js';
import { nameOf } from '../../../facts/names.js';
import { closest, isInside, isPageRoot, type PageNode } from '../../../facts/page.js';
import { runsIn } from '../../../facts/passages.js';
import { isCell, isLandmark, roleOf } from '../../../facts/roles.js';
import { isReadable } from '../../../facts/text.js';
import { VAGUE_LINK } from '../../../facts/words/meaning.js';
import { controlAround } from '../../around.js';
import { defineCheck, fail, type Result } from '../../check.js';
import { regionOf } from '../../groups.js';
import { headingBefore, linksOf } from './reading.js';

const MAX_VAGUE_LENGTH = 24;

const itemAround = nearest((el) => isCell(el) || roleOf(el) === 'listitem');
const runCountOf = memoise((el: PageNode) => runsIn(el).filter(({ text }) => isReadable(text)).length);
const hasPlainWords = memoise((el: PageNode) =>
  runsIn(el).some(({ node, text }) => isReadable(text) && !controlAround(node)),
);

/** The smallest thing around a link that says more than the link does. */
const surroundOf = (link: PageNode): PageNode =>
  closest(link.parent, (el) => runCountOf(el) > runCountOf(link)) ?? link.root;

/** It opens a menu or a panel, or stands in for a link yet to be made. */
const leadsNowhere = ({ attrs }: PageNode): boolean =>
  /^(#!?|javascript:.*)?$/i.test(attrs.href?.trim() ?? '') ||
  'aria-expanded' in attrs ||
  'aria-haspopup' in attrs;

/** Not arrows or an ellipsis, whose place in a list of pages tells what they do. */
const ONLY_PUNCTUATION = /^[.,;:!]$/;

const isDescribed = (link: PageNode): boolean =>
  referencesOf(link, 'aria-describedby').length > 0 ||
  (Boolean(link.attrs.title?.trim()) && link.attrs.title?.trim() !== nameOf(link));

/** Whether its sentence, item, cell or card tells what the link is about. */
function hasContext(link: PageNode): boolean {
  if (itemAround(link)) return true;
  const surround = surroundOf(link);
  const heading = headingBefore(link);
  if (isPageRoot(surround) || isLandmark(surround))
    return (
      (heading !== undefined && heading.tag !== 'h1' && isInside(heading, surround)) ||
      surround.children.some(({ text }) => isReadable(text ?? ''))
    );
  return hasPlainWords(surround) || (heading !== undefined && isInside(heading, surround));
}

function destinationOf({ attrs, page }: PageNode): string {
  const href = attrs.href ?? '';
  if (!URL.canParse(href, page.snapshot.url)) return href;
  const { host, pathname, search, hash } = new URL(href, page.snapshot.url);
  return host.replace(/^www\./, '') + pathname.replace(/\/(index\.\w+)?$/, '') + search + hash;
}

function* twinsAmong(links: PageNode[]): Generator<Result> {
  for (const namesakes of groupBy(links, (link) => nameOf(link).toLowerCase()).values()) {
    if (namesakes.length < 2 || !isReadable(nameOf(namesakes[0]))) continue;
    const byContext = groupBy(namesakes, (link) => `${surroundOf(link).index} ${headingBefore(link)?.index}`);
    for (const twins of byContext.values()) {
      const places = uniqueBy(twins, destinationOf).length;
      if (places < 2) continue;
      yield fail(twins[0], {
        summary: `${twins.length} links called ${quote(nameOf(twins[0]), 40)} stand together and lead to ${places} different places.`,
        rule: { severity: 'low' },
      });
    }
  }
}

export const ambiguousLink = defineCheck({
  id: 'ambiguous-link',
  title: 'A link’s text does not say where it leads',
  category: 'accessibility',
  severity: 'medium',
  wcag: ['2.4.4', '2.4.9'],
  why: 'Screen readers list links without the text around them, and voice control picks them by name.',
  fix: 'Name the destination in the link. Words added for screen readers must not be hidden with display or visibility.',
  needs: ['page'],

  *run({ page }) {
    const links = linksOf(page).filter((link) => !leadsNowhere(link) && !isDescribed(link));
    const isVague = (link: PageNode) =>
      nameOf(link).length <= MAX_VAGUE_LENGTH && VAGUE_LINK.is(nameOf(link));
    for (const link of links.filter((one) => ONLY_PUNCTUATION.test(nameOf(one))))
      yield fail(link, { summary: `Its whole text is ${quote(nameOf(link))}.` });
    const byVagueness = groupBy(links, isVague);

    for (const link of byVagueness.get(true) ?? []) {
      const name = quote(nameOf(link));
      yield hasContext(link)
        ? fail(link, {
            summary: `${name} makes sense only with the text around it.`,
            locator: regionOf(link),
            rule: { severity: 'low', wcag: ['2.4.9'] },
          })
        : fail(link, {
            summary: `${name} could lead anywhere, and no sentence, item or heading around it tells more.`,
          });
    }
    yield* twinsAmong(byVagueness.get(false) ?? []);
  },
});
