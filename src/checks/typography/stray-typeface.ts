import { groupBy, uniqueBy } from '../../core/collections.js';
import { quote } from '../../core/text.js';
import { nearest } from '../../facts/dom.js';
import { familiesOf, isCode, letteredElementsOf, originOf } from '../../facts/lettering.js';
import { classesOf, isPageRoot, type PageNode } from '../../facts/page.js';
import { oddOnesOut, peersAmong } from '../../facts/peers.js';
import { MIN_LIKE_SIBLINGS } from '../../facts/repeats.js';
import { isControl, isHeading, roleOf, wordSet } from '../../facts/roles.js';
import type { TextRun } from '../../facts/text.js';
import { defineCheck, fail, undecided } from '../check.js';
import { type Lettering, letteringsOf } from './typefaces.js';
import { areFontsWithheld, FONTS_WITHHELD, fontSymptomOf } from './web-fonts.js';

const VOICE_TAGS = wordSet('blockquote cite dfn em i q');
const VOICE_CLASS = /logo|brand|wordmark|quot|signature/i;
const MONOSPACE = /mono|courier|consol|menlo|\bcode\b/i;
/** Text about type is a specimen. */
const SPECIMEN = /\b(fonts?|typefaces?|serif|sans|mono(space)?|cursive)\b|quick brown fox/i;
const GENERIC_FAMILY = /^(serif|sans-serif|monospace|cursive|fantasy|system-ui|ui-.*)$/;
const BROWSER_DEFAULT = /^(Times|Tinos|Liberation Serif|DejaVu Serif|Noto Serif)/;
const SERIF_FAMILY = /times|georgia|serif|garamond|palatino|baskerville|cambria|didot|bodoni|antiqua|math/i;
const SENTENCE_WORDS = 6;

/** A quotation, a logo or a passage in another language has a voice of its own. */
const voiceAround = nearest(
  (el) =>
    !isPageRoot(el) &&
    (VOICE_TAGS.has(el.tag) ||
      el.attrs.lang !== undefined ||
      [el.attrs.id ?? '', ...classesOf(el)].some((name) => VOICE_CLASS.test(name))),
);

function mayBeStray({ run: { node, element, text }, typeface }: Lettering): boolean {
  const [family = ''] = familiesOf(node);
  if (voiceAround(node) || /^\s*["“„«「]/.test(text) || SPECIMEN.test(text) || text.includes(family))
    return false;
  if (!MONOSPACE.test(typeface)) return true;
  // Keys, paths and figures are set in a fixed width on purpose. Plain words are not.
  const words = node.source ?? text;
  const isPlain =
    /^[\p{L}\s,.!?'’&]+$/u.test(words) && /^\s*\p{Lu}\P{Lu}/u.test(words) && !/\.\p{L}/u.test(words);
  const isCaption = isHeading(element) || isControl(element) || /^(label|th|legend)$/.test(element.tag);
  return isPlain && (isCaption || text.trim().split(/\s+/).length >= SENTENCE_WORDS);
}

type Stray = { odd: Lettering; usual: Lettering };

/** Equal for texts that play the same part. A phrase inside a text plays the part of that text. */
const partOf = ({ element, node: { style } }: TextRun): string => {
  const isInline = style.display === 'inline' && !roleOf(element);
  const { tag } = (isInline && element.parent) || element;
  return [tag, style['font-size'], style['font-weight'], style['font-style'], style['text-transform']].join();
};

/** The one that differs among the same parts of like siblings. */
function* amongPeers(letterings: readonly Lettering[]): Generator<Stray> {
  const byElement = new Map(letterings.map((lettering) => [lettering.run.element, lettering]));
  for (const peers of peersAmong([...byElement.keys()], MIN_LIKE_SIBLINGS)) {
    const members = peers.flatMap(({ element }) => byElement.get(element) ?? []);
    const split = oddOnesOut(members, ({ typeface }) => typeface);
    const [odd, ...more] = split?.odd ?? [];
    if (!split || !odd || more.length > 0) continue;
    // A figure or a title among plain boxes is not their peer.
    const [usual, second] = split.usual.filter(({ run }) => partOf(run) === partOf(odd.run));
    if (usual && second) yield { odd, usual };
  }
}

/** No family of the stack exists, and the browser fell back to its own default. */
function fellThrough({ run, typeface }: Lettering): boolean {
  const isChoice = (family: string) => GENERIC_FAMILY.test(family) || SERIF_FAMILY.test(family);
  return BROWSER_DEFAULT.test(typeface) && !familiesOf(run.node).some(isChoice);
}

/** A typeface that one element alone brings to the page, where the same kind of text elsewhere has another. */
function* onThePage(letterings: readonly Lettering[]): Generator<Stray> {
  const [main, ...others] = [...groupBy(letterings, ({ typeface }) => typeface).values()].sort(
    (a, b) => b.length - a.length,
  );
  if (!main) return;
  for (const group of others) {
    const origins = uniqueBy(group, ({ run }) => originOf(run.node, 'font-family'));
    if (origins.length > 1) continue;
    const parts = new Set(group.map(({ run }) => partOf(run)));
    const [odd] = group;
    const like = letterings.find(({ run, typeface }) => typeface !== odd.typeface && parts.has(partOf(run)));
    const usual = like ?? (fellThrough(odd) ? main[0] : undefined);
    if (usual && group.length * 2 <= main.length) yield { odd, usual };
  }
}

const sourceOf = ({ odd }: Stray): PageNode => originOf(odd.run.node, 'font-family');

export const strayTypeface = defineCheck({
  id: 'stray-typeface',
  title: 'Text is drawn in another typeface than the text like it',
  category: 'typography',
  severity: 'low',
  why: 'One piece of the page looks as if it came from another. Often it names a font that was never loaded.',
  fix: 'Let the element inherit its `font-family`, or load the font that it names and end the list with a generic family.',
  needs: ['page', 'network'],

  *run({ page, network, ask }) {
    const runs = [...letteredElementsOf(page).values()].filter(({ node }) => !isCode(node));
    const comparable = groupBy(
      letteringsOf(runs, ask),
      ({ run, script }) => `${run.node.root.index} ${script}`,
    );
    const strays = [...comparable.values()]
      .filter((group) => group.some(({ typeface }) => typeface !== group[0].typeface))
      .flatMap((group) => [...amongPeers(group), ...onThePage(group)])
      .filter((stray) => mayBeStray(stray.odd) && !isPageRoot(sourceOf(stray)));

    for (const stray of uniqueBy(strays, sourceOf)) {
      const { odd, usual } = stray;
      const source = sourceOf(stray);
      const [family = ''] = familiesOf(source);
      if (family === familiesOf(usual.run.node)[0] && areFontsWithheld(network)) {
        yield undecided(source, FONTS_WITHHELD);
        continue;
      }
      const because = fellThrough(odd) ? `, as ${quote(family)} is not available` : '';
      yield fail(source, {
        summary: `${quote(odd.run.text)} is drawn in ${odd.typeface}${because}; text like it is in ${usual.typeface}.`,
        measured: { typeface: odd.typeface, usualTypeface: usual.typeface },
        suspects: [{ node: source, properties: ['font-family'] }],
        symptom: fontSymptomOf(source),
      });
    }
  },
});
