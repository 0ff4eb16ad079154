// What a document knows about its fonts.
import { rulesIn, sheetsOf } from './sheets.js';

const GLYPH_PX = 24;
/** No font has this one, so it is drawn the way that a missing glyph is. */
const NONCHARACTER = '\u{10FFFF}';

function* faceRulesIn(holder: CSSStyleSheet | CSSGroupingRule): Generator<CSSFontFaceRule> {
  for (const rule of rulesIn(holder) ?? []) {
    if (rule instanceof CSSFontFaceRule) yield rule;
    else if (rule instanceof CSSImportRule && rule.styleSheet) yield* faceRulesIn(rule.styleSheet);
    else if (rule instanceof CSSGroupingRule) yield* faceRulesIn(rule);
  }
}

/** The faces that the page has tried to load, and the rules that can be read. A face does not tell its source. */
export function webFaces() {
  const rules = sheetsOf(document)
    .flatMap((sheet) => [...faceRulesIn(sheet)])
    .map(({ style, parentStyleSheet }) => ({
      family: style.getPropertyValue('font-family'),
      src: style.getPropertyValue('src'),
      base: parentStyleSheet?.href ?? document.baseURI,
    }));
  const faces = [...document.fonts].flatMap(({ family, status, weight, style, unicodeRange }) =>
    status === 'unloaded' ? [] : { family, status, key: [family, weight, style, unicodeRange].join(' ') },
  );
  return { faces, rules };
}

/** `font` is a value of the CSS shorthand without its size, as the parts before and after it. */
export function undrawable(font: { variant: string; stack: string }, characters: string[]): string[] {
  const side = 2 * GLYPH_PX;
  const context = new OffscreenCanvas(side, side).getContext('2d', { willReadFrequently: true });
  if (!context) return [];
  context.font = `${font.variant} ${GLYPH_PX}px ${font.stack}`;
  const widthOf = (character: string) => context.measureText(character).width;
  const pictureOf = (character: string) => {
    context.clearRect(0, 0, side, side);
    context.fillText(character, GLYPH_PX / 2, 1.5 * GLYPH_PX);
    return context.getImageData(0, 0, side, side).data;
  };
  const [missingWidth, missing] = [widthOf(NONCHARACTER), pictureOf(NONCHARACTER)];
  return characters.filter(
    (character) =>
      widthOf(character) === missingWidth && pictureOf(character).every((byte, at) => byte === missing[at]),
  );
}
