import { groupBy, uniqueBy } from '../../core/collections.js';
import { plural, quote } from '../../core/text.js';
import { familiesOf, letteredRunsOf, visibleRunsOf } from '../../facts/lettering.js';
import { isText } from '../../facts/page.js';
import { isReadable, type TextRun } from '../../facts/text.js';
import { type Ask, defineCheck, fail, undecided } from '../check.js';
import { areFontsWithheld, FONTS_WITHHELD, fontSymptomOf } from './web-fonts.js';

/** Every machine can draw Latin, punctuation and spaces. Marks and invisible characters have no glyph alone. */
const MAY_BE_MISSING = /[^\0-\u024f\u2000-\u206f\p{M}\p{Z}\p{Default_Ignorable_Code_Point}]/gu;
/** No fallback font draws these, so it is up to the page to bring one. */
const THE_PAGES_OWN = /[\p{Private_Use}\p{Noncharacter_Code_Point}]/u;
/** Icon fonts that come with Windows, and the logo that Apple's fonts hold. */
const SYSTEM_ICON_FAMILY = /^(segoe (mdl2|fluent)|wingdings|webdings|symbol$)/i;
const LIGATURE_FAMILY = /\b(icons|symbols)\b/i;
const WIDEST_ICON_EM = 1.5;
const APPLE_LOGO = '\uf8ff';

const charactersOf = ({ text }: TextRun): string[] => text.match(MAY_BE_MISSING) ?? [];

const fontOf = ({ node: { root, style } }: TextRun): string =>
  [root.index, style['font-family'], style['font-weight'], style['font-style']].join();

const codePointOf = (character: string): string =>
  `U+${character.codePointAt(0)?.toString(16).toUpperCase()}`;

/** Whether the characters may be icons whose font, or the rule that applies it, is declared in a sheet that is absent. */
function mayLackItsSheet(runs: [TextRun, ...TextRun[]], ask: Ask): boolean {
  const [{ node }] = runs;
  if (ask('fonts', { node: node.index })?.[0]?.isWebFont) return false;
  const isTextFont = letteredRunsOf(node.page).some(
    (run) => run.node.style['font-family'] === node.style['font-family'],
  );
  const isBareIcon = (run: TextRun) =>
    isText(run.node) && THE_PAGES_OWN.test(run.text) && !isReadable(run.text);
  return !isTextFont || runs.some(isBareIcon);
}

/** Some icon fonts turn a name into a picture one letter wide. Without the font or the icon, the name shows. */
function isSpelledOut({ node, text, lines, fontSizePx }: TextRun): boolean {
  const [family = ''] = familiesOf(node);
  if (!LIGATURE_FAMILY.test(family) || !/^\s*[a-z][a-z\d_]+\s*$/.test(text)) return false;
  return lines.some(({ box }) => box.w > WIDEST_ICON_EM * fontSizePx);
}

export const missingGlyph = defineCheck({
  id: 'missing-glyph',
  title: 'A character or an icon has no glyph in its font',
  category: 'typography',
  severity: 'medium',
  why: 'People see an empty box or a gap in its place.',
  fix: 'Load the icon font and apply it, in the version and weight that has this icon, or replace the character.',
  needs: ['page', 'network'],

  *run({ page, network, ask }) {
    for (const { node, element, text } of uniqueBy(visibleRunsOf(page).filter(isSpelledOut), fontOf)) {
      const [family = ''] = familiesOf(node);
      yield areFontsWithheld(network)
        ? undecided(node, FONTS_WITHHELD)
        : fail(node, {
            summary: `The name ${quote(text)} shows in place of its icon from ${quote(family)}.`,
            groupLocator: `font ${quote(family)}`,
            measured: { family },
            suspects: [{ node: element, properties: ['font-family'] }],
            symptom: fontSymptomOf(node),
          });
    }

    const unusual = visibleRunsOf(page).filter((run) => charactersOf(run).length > 0);
    for (const runs of groupBy(unusual, fontOf).values()) {
      const [{ node }] = runs;
      const characters = [...new Set(runs.flatMap(charactersOf))].sort();
      const missing = ask('glyphs', { node: node.index, characters }) ?? [];
      const hasSystemIcons = familiesOf(node).some((family) => SYSTEM_ICON_FAMILY.test(family));
      const isOwn = (character: string) =>
        THE_PAGES_OWN.test(character) && character !== APPLE_LOGO && !hasSystemIcons;
      if (!missing.every(isOwn)) yield undecided(node, 'This machine has no font for some characters.');

      const lost = missing.filter(isOwn);
      if (lost.length === 0) continue;
      const [family = ''] = familiesOf(node);
      if (areFontsWithheld(network) && mayLackItsSheet(runs, ask)) {
        yield undecided(node, FONTS_WITHHELD);
        continue;
      }
      const faults = runs.flatMap((run) => {
        const character = charactersOf(run).find((candidate) => lost.includes(candidate));
        return character ? [{ run, character }] : [];
      });
      // A font that draws none of its icons is one fault. Otherwise each missing icon is.
      const drawsNone = lost.length === characters.filter(isOwn).length;
      for (const { run, character } of uniqueBy(faults, (fault) => drawsNone || fault.character)) {
        const others = drawsNone && lost.length > 1 ? ` and ${plural(lost.length - 1, 'other')}` : '';
        yield fail(run.node, {
          summary: `The font ${quote(family)} has no glyph for ${codePointOf(character)}${others}.`,
          groupLocator: `font ${quote(family)}${drawsNone ? '' : ` › ${codePointOf(character)}`}`,
          measured: { character: codePointOf(character), family },
          suspects: [{ node: run.element, properties: ['font-family'] }],
          symptom: fontSymptomOf(node),
        });
      }
    }
  },
});
