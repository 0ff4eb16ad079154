import fc from 'fast-check';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { differs, diffImages, remarksOn } from '../../../src/diff/images/index.js';
import { parseAria } from '../../../src/facts/aria.js';
import { decodeImage, encodePng } from '../../../src/io/image.js';

const SEEDED = { seed: 20260301, numRuns: 25, endOnFailure: true };
const FLOORS = ['low', 'medium', 'high'];
const [WIDTH, LINE] = [320, 24];

const blank = (width, height) => ({ width, height, data: new Uint8Array(width * height * 4).fill(255) });

function painted(raster, { x, y, w, h }, colour) {
  const data = raster.data.slice();
  for (let row = y; row < y + h; row++)
    for (let column = x; column < x + w; column++) data.set(colour, (row * raster.width + column) * 4);
  return { ...raster, data };
}

/** Lines of strokes that pass for text, from x 100 on. Every fourth line is blank. */
function page(seed, height = 16 * LINE) {
  let state = seed;
  const random = (below) => {
    state = (state * 48271) % 2147483647;
    return state % below;
  };
  const { data } = blank(WIDTH, height);
  for (let line = 0; line < height / LINE; line++) {
    for (let x = 100; line % 4 !== 3 && x < 300; x += 3 + random(4)) {
      const [top, bottom] = [line * LINE + 6 + random(4), line * LINE + 14 + random(4)];
      for (let y = top; y < bottom; y++) data.set([30, 30, 30, 255, 30, 30, 30], (y * WIDTH + x) * 4);
    }
  }
  return { width: WIDTH, height, data };
}

function withBand(raster, y, h, colour = [255, 255, 255]) {
  const taller = blank(raster.width, raster.height + h);
  const cut = y * raster.width * 4;
  taller.data.set(raster.data.subarray(0, cut));
  taller.data.set(raster.data.subarray(cut), cut + h * raster.width * 4);
  return painted(taller, { x: 0, y, w: raster.width, h }, colour);
}

const topOf = (raster, height) => ({
  ...raster,
  height,
  data: raster.data.slice(0, raster.width * height * 4),
});
const changesOf = (before, after, floor = 'medium') => diffImages(before, after, { floor });
const wordsOf = (...args) => changesOf(...args).map(({ description }) => description);
const through = async (raster, edit) =>
  decodeImage(await edit(sharp(await encodePng(raster))).toBuffer(), 'test');
const between = (min, max) => fc.integer({ min, max });
const seeds = between(1, 1e6);
const colours = fc.tuple(between(80, 200), between(80, 200), between(0, 255));

test('a picture against itself is empty', () => {
  fc.assert(
    fc.property(seeds, between(1, 300), fc.constantFrom(...FLOORS), (seed, height, floor) => {
      const picture = topOf(page(seed), height);
      expect(changesOf(picture, picture, floor)).toEqual([]);
      expect(differs(picture, picture, floor)).toBeUndefined();
    }),
    SEEDED,
  );
});

test('one inserted or removed band is one change, at that place', () => {
  fc.assert(
    fc.property(seeds, between(0, 13), between(8, 150), colours, (seed, line, h, colour) => {
      const [short, y] = [page(seed), line * LINE];
      const tall = withBand(short, y, h, colour);
      const box = { x: 0, y, w: WIDTH, h };
      expect(changesOf(short, tall)).toMatchObject([{ kind: 'added', box, shift: { y: h } }]);
      expect(changesOf(tall, short)).toMatchObject([{ kind: 'removed', was: box, shift: { y: -h } }]);
    }),
    SEEDED,
  );
});

test('one painted box is one change, at that place', () => {
  const boxes = fc.record({ x: between(0, 220), y: between(0, 280), w: between(8, 100), h: between(8, 100) });
  fc.assert(
    fc.property(seeds, boxes, colours, (seed, box, colour) => {
      expect(changesOf(page(seed), painted(page(seed), box, colour)).map((change) => change.box)).toEqual([
        box,
      ]);
    }),
    SEEDED,
  );
});

test('a picture that changed all over is one change, and its inside is not compared tile by tile', () => {
  const before = page(9, 64 * LINE);
  const inverted = before.data.map((level, at) => (at % 4 === 3 ? level : 255 - level));
  let reads = 0;
  const after = {
    ...before,
    get data() {
      reads++;
      return inverted;
    },
  };
  expect(changesOf(before, after)).toMatchObject([{ box: { x: 0, y: 0, w: WIDTH, h: before.height } }]);
  expect(reads / (WIDTH * before.height)).toBeLessThan(3);
});

test('a fixed sidebar and rows pushed out of the window add nothing to a band', () => {
  const withSidebar = (raster) =>
    [10, 50, 130, 170, 260, 330].reduce(
      (sum, y) => painted(sum, { x: 8, y, w: 40 + (y % 30), h: 9 }, [255, 255, 255]),
      painted(raster, { x: 0, y: 0, w: 88, h: raster.height }, [20, 40, 90]),
    );
  const after = topOf(withBand(page(7), 48, 50, [250, 200, 0]), 16 * LINE);
  expect(wordsOf(withSidebar(page(7)), withSidebar(after))).toEqual([
    'A band was inserted: 232x50 px at the top (x 88, y 48). What is below it moved 50 px down.',
  ]);
});

test('changes are told in plain words', () => {
  const base = page(3);
  const button = (box, colour = [20, 80, 200]) =>
    painted(base, { x: 10, y: 10, w: 40, h: 20, ...box }, colour);
  expect([
    wordsOf(base, button()),
    wordsOf(button(), base),
    wordsOf(button(), button({}, [200, 30, 30])),
    wordsOf(button(), button({ x: 16 })),
    wordsOf(button(), button({ x: 30, y: 300 })),
    wordsOf(button(), button({ w: 70 })),
    wordsOf(base, withBand(base, 8 * LINE, 40)).map((text) => text.split(':')[0]),
    wordsOf(blank(200, 100), blank(260, 90)),
  ]).toEqual([
    ['An area appeared: 40x20 px at the top left (x 10, y 10).'],
    ['An area vanished: 40x20 px at the top left (x 10, y 10).'],
    ['An area changed colour from #1450c8 to #c81e1e: 40x20 px at the top left (x 10, y 10).'],
    ['An area moved 6 px right: 40x20 px at the top left (x 16, y 10).'],
    ['An area moved 290 px down and 20 px right: 40x20 px at the bottom left (x 30, y 300).'],
    ['An area changed size from 40x20 px to 70x20 px, at the top left (x 10, y 10).'],
    ['Content moved 40 px down'],
    ['The picture changed size from 200x100 px to 260x90 px.'],
  ]);
});

test('centred content in a wider picture is compared where it lies', async () => {
  const box = { x: 20, y: 40, w: 30, h: 30 };
  const wider = await through(painted(page(5), box, [0, 0, 0]), (image) =>
    image.extend({ left: 40, right: 40, background: '#fff' }),
  );
  expect(changesOf(page(5), wider)).toMatchObject([
    { scope: 'picture' },
    { kind: 'added', box: { ...box, x: 60 } },
  ]);
});

test.each([
  ['white to #fbfbfb', { w: 60, h: 60 }, 251, ['low']],
  ['white to #f5f5f5', { w: 60, h: 60 }, 245, ['low', 'medium']],
  ['white to #dddddd', { w: 60, h: 60 }, 221, FLOORS],
  ['a pale hairline', { w: 60, h: 1 }, 229, ['low', 'medium']],
  ['a small mark', { w: 6, h: 6 }, 0, ['low', 'medium']],
  ['a caret', { w: 1, h: 18 }, 0, []],
])('%s counts at its floors', (_name, size, grey, floors) => {
  const after = painted(page(2), { x: 10, y: 10, ...size }, [grey, grey, grey]);
  expect(FLOORS.filter((floor) => changesOf(page(2), after, floor).length > 0)).toEqual(floors);
});

test('compression, sub-pixel shifts, a smaller copy and masked boxes do not count', async () => {
  const base = page(11);
  const halfStep = { ...base, data: base.data.map((level, at) => (level + (base.data[at + 4] ?? 255)) / 2) };
  for (const noisy of [await through(base, (image) => image.jpeg({ quality: 70 })), halfStep]) {
    expect(Buffer.from(noisy.data).equals(base.data)).toBe(false);
    expect(changesOf(base, noisy)).toEqual([]);
    expect(differs(base, noisy, 'medium')).toBeUndefined();
  }
  const box = { x: 20, y: 20, w: 40, h: 40 };
  const marked = painted(base, box, [0, 0, 0]);
  expect(diffImages(base, marked, { floor: 'low', masks: [box] })).toEqual([]);
  const half = await through(base, (image) => image.resize(WIDTH / 2));
  expect(differs(half, base, 'medium')).toBeUndefined();
  expect(differs(half, marked, 'medium')?.box).toEqual(box);
});

test('snapshots name a change, excuse a clock, and make no change of their own', () => {
  const mark = (raster, y) => painted(raster, { x: 10, y, w: 50, h: 14 }, [0, 0, 0]);
  const [one, two] = [
    changesOf(mark(page(1), 10), page(1)),
    changesOf(mark(mark(page(1), 10), 200), page(1)),
  ];
  const textsOf = (changes, before, after) =>
    remarksOn(changes, { before: parseAria(before), after: parseAria(after) }).map(({ text }) => text);
  const clocks = ['- text: Saved at 10:41', '- text: Saved at 11:02'];
  expect(textsOf(one, '- link "Help"\n- text: Hi', '- text: Hi')).toEqual([
    `The link "Help" is no longer visible. ${one[0].description}`,
  ]);
  expect(textsOf(one, '- text: $10.41', '- text: $11.02')[0]).toBe('The text "$10.41" now reads "$11.02".');
  expect(textsOf(one, '- button "Pay"', '- button "Pay" [disabled]')[0]).toBe(
    'The button "Pay" is now disabled.',
  );
  expect(textsOf(one, ...clocks)).toEqual([]);
  expect(textsOf(two, ...clocks)).toHaveLength(2);
  expect(textsOf([], '- link "Help"', '- text: Hi')).toEqual([]);
});
