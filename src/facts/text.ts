// The text that a page draws, line by line.
import { memoise } from '../core/collections.js';
import { type Box, union } from '../core/geometry.js';
import { elementOf, isText, type Page, type PageNode } from './page.js';
import { fontSizeOf } from './style.js';
import { isDrawn } from './visibility.js';

export interface TextLine {
  /** From the font's ascent to its descent, which is taller than the letters. */
  box: Box;
  text: string;
}

/** The drawn text of one text node or pseudo-element. Parts of it may be clipped or covered. */
export interface TextRun {
  node: PageNode;
  element: PageNode;
  text: string;
  lines: TextLine[];
  fontSizePx: number;
}

/** Text this small is hidden on purpose, as in `font-size: 0`. */
const SMALLEST_FONT_PX = 3;

function isInvisibleInk({ style }: PageNode): boolean {
  const isTransparent = /(^rgba\(.*,|\/) 0\)$/.test(style.color);
  return isTransparent && !style['background-clip'].includes('text') && style['text-shadow'] === 'none';
}

export const textRunOf = memoise((node: PageNode): TextRun | undefined => {
  const { text = '' } = node;
  const fontSizePx = fontSizeOf(node);
  if (!node.lines || !isDrawn(node) || fontSizePx < SMALLEST_FONT_PX || isInvisibleInk(node))
    return undefined;
  const lines = node.lines
    .map(({ start, length, ...box }) => ({ box, text: text.slice(start, start + length) }))
    .filter((line) => line.box.w > 0 && line.text.trim() !== '');
  return lines.length > 0 ? { node, element: elementOf(node), text, lines, fontSizePx } : undefined;
});

export const textRunsOf = memoise((page: Page): TextRun[] =>
  page.nodes.flatMap((node) => (node.lines && textRunOf(node)) ?? []),
);

/** Icon fonts draw pictures with private-use characters, and those are not text to read. */
export const isReadable = (text: string): boolean => /[\p{L}\p{N}]/u.test(text);

/** The band of a line that letters really fill: from the top of capitals to just below the baseline. */
export function inkOf({ box }: TextLine, fontSizePx: number): Box {
  const h = Math.min(box.h, fontSizePx * 0.8);
  return { ...box, y: box.y + (box.h - h) * 0.55, h };
}

/** The page's own words, without icons, bullets and other generated content. */
export const wordRunsOf = memoise((page: Page): TextRun[] =>
  textRunsOf(page).filter(({ node, text }) => isText(node) && isReadable(text)),
);

/** Around the ink of all the run's lines. */
export const inkBoxOf = ({ lines, fontSizePx }: TextRun): Box =>
  lines.map((line) => inkOf(line, fontSizePx)).reduce(union);
