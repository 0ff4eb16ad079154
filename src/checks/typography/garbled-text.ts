import { groupBy } from '../../core/collections.js';
import { plural, quote } from '../../core/text.js';
import { isCode, visibleRunsOf } from '../../facts/lettering.js';
import type { Page, PageNode } from '../../facts/page.js';
import { visibleElementsOf } from '../../facts/visibility.js';
import { defineCheck, fail } from '../check.js';

/** The bytes 80 to BF, which continue a UTF-8 sequence, as Windows-1252 and Latin-1 show them. */
const TAIL = '[\\u0080-\\u00bf€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]';
/** A single sequence can be honest text, as in „groß“ or «IRMÃ», so only the telling ones count. */
const MOJIBAKE = [
  `(?<=\\p{Ll})[ÃÄÅ]${TAIL}`,
  `(?<!\\p{Lu})[ÂÃ]${TAIL}`,
  `Ã${TAIL}(?=\\p{L})|Â${TAIL}`,
  `â[€‚„†‡ˆ‰–—˜œžš\\u0080-\\u009f]${TAIL}`,
  'ï¿½|ï»¿',
  `ð[Ÿ\\u009f]${TAIL}`,
  `(?:[Â-ß]${TAIL}|[à-ï]${TAIL}{2}){2}`,
].join('|');

const KINDS = [
  { kind: 'mojibake', what: 'UTF-8 read as another encoding', pattern: new RegExp(MOJIBAKE, 'u') },
  {
    kind: 'lost',
    what: 'a mark for characters that were lost',
    pattern: /\ufffd+|(?<=\p{L})(?:□+|\?{2,3})(?=\p{Ll})|\?{3,} \?{3,}/u,
  },
  {
    kind: 'escape',
    what: 'an escape in place of its character',
    pattern:
      /&(?:#\d{2,6}|#x[\da-f]{2,5}|amp|lt|gt|quot|apos|nbsp|[mn]dash|hellip|[lr][sda]quo|copy|reg|trade|euro|pound|times|bull|middot|deg|szlig|[a-z](?:acute|grave|uml|circ|tilde|cedil));|(?<=\p{L})\\u[\da-f]{4}/iu,
  },
];

/** Text about encodings shows their faults on purpose. */
const SHOP_TALK =
  /\b(utf-?8|unicode|mojibake|entit(y|ies)|escap(e[ds]?|ing)|encod(e[ds]?|ings?)|U\+[\dA-F]{4})\b/i;
/** In more places than this, the fault is the page's or the template's, and is reported once. */
const MOST_SEPARATE_PLACES = 2;

function textsOf(page: Page): { node: PageNode; text: string }[] {
  const runs = visibleRunsOf(page).map(({ node, text }) => ({ node, text: node.source ?? text }));
  const fields = visibleElementsOf(page)
    .filter(({ tag }) => tag === 'input' || tag === 'select')
    .map((node) => ({ node, text: node.value || node.attrs.placeholder || '' }));
  return [...runs, ...fields];
}

export const garbledText = defineCheck({
  id: 'garbled-text',
  title: 'Text is wrongly decoded or escaped',
  category: 'typography',
  severity: 'medium',
  why: 'Letters and signs have turned into debris, such as "Ã©" for "é" or "&amp;" for "&".',
  fix: 'Use UTF-8 from the store to the page, declare it with `<meta charset="utf-8">`, and escape text only once.',
  needs: ['page'],

  *run({ page, step }) {
    const faults = textsOf(page).flatMap(({ node, text }) =>
      KINDS.flatMap(({ pattern, ...kind }) => {
        const match = pattern.exec(text);
        if (!match || isCode(node) || SHOP_TALK.test(`${page.snapshot.title} ${text}`)) return [];
        // An escape that stands alone is a sample, as in a table of entities.
        if (kind.kind === 'escape' && match[0] === text.trim() && match[0] !== '&nbsp;') return [];
        return [{ node, text, debris: match[0], ...kind }];
      }),
    );
    for (const group of groupBy(faults, ({ kind }) => kind).values()) {
      const isWidespread = group.length > MOST_SEPARATE_PLACES;
      const more = isWidespread ? `, as do ${plural(group.length - 1, 'other text')}` : '';
      for (const { node, text, debris, what } of isWidespread ? [group[0]] : group) {
        yield fail(node, {
          summary: `${quote(text)} shows ${quote(debris)}, ${what}${more}.`,
          groupLocator: isWidespread ? `${step.route} › ${group[0].kind}` : undefined,
          measured: { debris, places: isWidespread ? group.length : 1 },
        });
      }
    }
  },
});
