import { contrastOf, differenceOf, toHex } from '../../../core/colour.js';
import { quote } from '../../../core/text.js';
import { bordersOf, fillOf, textColourOf } from '../../../facts/colours.js';
import { descendantsOf, isPseudo, type PageNode } from '../../../facts/page.js';
import { joinRuns } from '../../../facts/passages.js';
import { roleOf } from '../../../facts/roles.js';
import { hasOwnBox } from '../../../facts/style.js';
import { isReadable, type TextRun } from '../../../facts/text.js';
import { countWords } from '../../../facts/words/lexicon.js';
import { controlAround, headingAround } from '../../around.js';
import { defineCheck, fail } from '../../check.js';
import { regionOf } from '../../groups.js';
import { readingOf } from './reading.js';

/** With this much, a link differs in lightness and not in colour alone. */
const LEAST_CONTRAST = 3;
/** In OKLab: about the least that can be seen. */
const SAME_COLOUR = 0.03;
/** Fewer words beside a link are a caption or a byline, and not a sentence. */
const LEAST_WORDS_AROUND = 4;
/** Text that is an address says by itself that it is a link. */
const ADDRESS = /^(https?:\/\/|www\.|[^\s@]+@)\S+$/i;
const TYPE = ['font-weight', 'font-style', 'font-size', 'font-family', 'text-transform'] as const;

const isDecorated = (node: PageNode): boolean =>
  hasOwnBox(node) &&
  (isPseudo(node) ||
    /^(img|svg)$/.test(node.tag) ||
    node.style['text-decoration-line'] !== 'none' ||
    node.style['background-image'] !== 'none' ||
    node.style['box-shadow'] !== 'none' ||
    node.style['outline-style'] !== 'none' ||
    fillOf(node).a > 0 ||
    Object.keys(bordersOf(node)).length > 0);

function hasCue(link: PageNode, own: TextRun, beside: TextRun): boolean {
  const wrappers =
    link.parent && link.parent !== beside.element && link.parent.style.display === 'inline'
      ? [link.parent]
      : [];
  return (
    TYPE.some((name) => own.node.style[name] !== beside.node.style[name]) ||
    [...wrappers, link, ...descendantsOf(link)].some(isDecorated)
  );
}

export const unmarkedLink = defineCheck({
  id: 'unmarked-link',
  title: 'A link in a sentence differs from it by colour alone, or not at all',
  category: 'accessibility',
  severity: 'medium',
  wcag: ['1.4.1'],
  why: 'People who do not see the difference in colour never learn that there is a link.',
  fix: 'Underline links that stand in running text.',
  needs: ['page'],

  *run({ page }) {
    for (const { block, runs } of readingOf(page)) {
      if (runs.length < 2 || headingAround(block)) continue;
      const around = runs.filter(({ node, text }) => !controlAround(node) && isReadable(text));
      if (countWords(joinRuns(around)) < LEAST_WORDS_AROUND) continue;

      for (const [place, own] of runs.entries()) {
        const link = controlAround(own.node);
        if (!link || roleOf(link) !== 'link' || link.style.display !== 'inline' || !isReadable(own.text))
          continue;
        const beside = [runs[place - 1], runs[place + 1]].find(
          (run) => run && !controlAround(run.node) && isReadable(run.text) && sharesLine(run, own),
        );
        if (!beside || ADDRESS.test(own.text.trim()) || hasCue(link, own, beside)) continue;
        const [colour, textColour] = [textColourOf(own.node), textColourOf(beside.node)];
        const contrastRatio = Math.floor(contrastOf(colour, { ...textColour, a: 1 }) * 100) / 100;
        if (contrastRatio >= LEAST_CONTRAST) continue;
        yield fail(link, {
          summary:
            differenceOf(colour, textColour) < SAME_COLOUR
              ? `${quote(own.text, 40)} looks just like the text around it.`
              : `${quote(own.text, 40)} has no underline, and a contrast of ${contrastRatio}:1 with the text around it (${toHex(colour)} beside ${toHex(textColour)}).`,
          locator: regionOf(link),
          measured: { contrastRatio, requiredRatio: LEAST_CONTRAST },
          suspects: [{ node: link, properties: ['text-decoration-line', 'color'] }],
        });
      }
    }
  },
});

const sharesLine = (one: TextRun, other: TextRun): boolean =>
  [one.lines[0], one.lines.at(-1)].some((line) =>
    [other.lines[0], other.lines.at(-1)].some(
      (next) => line && next && Math.abs(line.box.y - next.box.y) < line.box.h / 2,
    ),
  );
