// The typeface in which text is really drawn, at one request for each font stack and script.
import { groupBy } from '../../core/collections.js';
import { familiesOf } from '../../facts/lettering.js';
import type { TextRun } from '../../facts/text.js';
import type { Ask } from '../check.js';

const SCRIPTS = [
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/u,
  ...['Hangul', 'Arabic', 'Hebrew', 'Cyrillic', 'Greek', 'Thai', 'Devanagari'].map(
    (name) => new RegExp(`\\p{sc=${name}}`, 'u'),
  ),
  /[^\P{L}\p{sc=Latin}]/u,
];
/** The cuts of one typeface, which some fonts carry in their family name. */
const CUT =
  /[ -]?((extra|ultra|semi|demi)[ -]?)?(thin|light|regular|book|medium|bold|black|heavy|italic|variable|condensed|narrow|display|text|\d+pt)\b|[ -](CJK )?(JP|KR|SC|TC|HK)$/gi;

export interface Lettering {
  run: TextRun;
  /** Texts compare only within a script, since a font that lacks one rightly falls back. */
  script: number;
  /** As the font file names it, without its weight. */
  typeface: string;
}

/** Runs whose font is not known yet are left out. */
export function letteringsOf(runs: readonly TextRun[], ask: Ask): Lettering[] {
  const scripted = runs.map((run) => ({ run, script: SCRIPTS.findIndex((script) => script.test(run.text)) }));
  const styles = groupBy(scripted, ({ run: { node }, script }) =>
    [node.root.index, script, node.style['font-family']].join(),
  );
  // Where one stack draws all of a page, there is nothing to compare.
  if (new Set(runs.map(({ node }) => node.style['font-family'])).size < 2) return [];
  const all = [...styles.values()].flatMap((group) => {
    const { run } = group.reduce((a, b) => (b.run.text.trim().length > a.run.text.trim().length ? b : a));
    const [font] = ask('fonts', { node: run.node.index }) ?? [];
    if (!font) return [];
    // Foundries blank the name inside a web font, to keep it from being installed.
    const name = /\p{L}{2}/u.test(font.family) ? font.family : (familiesOf(run.node)[0] ?? '');
    return group.map((member) => ({ ...member, typeface: name.replace(CUT, '') || name }));
  });
  return all.sort((a, b) => a.run.node.index - b.run.node.index);
}
