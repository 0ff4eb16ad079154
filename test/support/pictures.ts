import { encodePng } from '../../src/io/image.js';

/** A PNG whose pixel at each place is `[r, g, b]` of `paint(x, y)`. */
export async function png(width, height, paint) {
  const data = new Uint8Array(width * height * 4);
  for (let at = 0; at < width * height; at++)
    data.set([...paint(at % width, Math.floor(at / width)), 255], at * 4);
  return Buffer.from(await encodePng({ width, height, data }));
}

/** Many colours, with detail in both directions, as a photograph has. */
export const photo = (width, height) =>
  png(width, height, (x, y) =>
    [0.9, 0.61, 0.37].map((pace) => 128 + 60 * Math.sin(x * pace + y / 7) + 60 * Math.sin(y * pace + x / 5)),
  );

export const gradient = (width, height) =>
  png(width, height, (x, y) => [(x * 200) / width, (y * 200) / height, 160]);

export const chequers = (side) => png(side, side, (x, y) => ((x + y) % 3 ? [250, 200, 0] : [0, 0, 90]));
