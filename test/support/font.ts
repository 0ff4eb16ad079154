// Builds the smallest TrueType font that Chromium accepts, so that tests need nobody's font file.
const EM = 1000;
const ADVANCE = 700;

/** Big-endian 16-bit words. A 32-bit field is two of them. */
const words = (...values) => Buffer.from(values.flat().flatMap((value) => [(value >> 8) & 255, value & 255]));
const long = (value) => [value >>> 16, value & 0xffff];
const zeros = (count) => Array(count).fill(0);

/** One contour of four points on the curve, each given as the step from the one before. */
const block = (height) =>
  words(1, 0, 0, 600, height, 3, 0, 0x0101, 0x0101, [0, 0, 600, 0], [0, height, 0, -height], 0);

/** A font that draws a block for each character from `first` to `last`, and a lower one for all others. */
export function blockFont(family, first = ' ', last = '~') {
  const name = Buffer.from(family, 'utf16le').swap16();
  const glyphs = [block(200), block(700)];
  const [from, to] = [first, last].map((character) => character.codePointAt(0));
  const tables = {
    'OS/2': words(1, ADVANCE, 400, 5, zeros(28), from, to, 800, -200, 0, 800, 200, zeros(4)),
    // Format 13 maps a range of characters to one glyph.
    cmap: words(0, 1, 3, 10, long(12), 13, 0, [28, 0, 1, from, to, 1].flatMap(long)),
    glyf: Buffer.concat(glyphs),
    head: words(1, 0, 1, 0, 0, 0, 0x5f0f, 0x3cf5, 0, EM, zeros(8), 0, 0, 600, 700, 0, 8, 2, 0, 0),
    hhea: words(1, 0, 800, -200, 0, ADVANCE, 0, 0, 600, 1, zeros(7), 2),
    hmtx: words(ADVANCE, 0, ADVANCE, 0),
    loca: words(0, glyphs[0].length / 2, glyphs[0].length),
    maxp: words(1, 0, 2, 4, 1, 0, 0, 2, zeros(8)),
    name: Buffer.concat([words(0, 1, 18, 3, 1, 0x409, 1, name.length, 0), name]),
    post: words(3, zeros(15)),
  };
  const entries = Object.entries(tables);
  const directory = [words(1, 0, entries.length, 128, 3, 32)];
  const bodies = [];
  let offset = 12 + 16 * entries.length;
  for (const [tag, table] of entries) {
    const padded = Buffer.concat([table], Math.ceil(table.length / 4) * 4);
    directory.push(Buffer.from(tag), words([0, offset, table.length].flatMap(long)));
    bodies.push(padded);
    offset += padded.length;
  }
  return Buffer.concat([...directory, ...bodies]);
}

export const fontFace = (family, src, more = '') =>
  `<style>@font-face{font-family:"${family}";src:${src};${more}}</style>`;
