// A set of places of any size in under 4 KB, with which a later run can prove that it saw every one of them.
// Places fall into buckets, and each bucket keeps its size and the XOR of its keys.
import { PLACE_DIGITS } from './survey.js';

const BUCKETS = 256;
const SIZE_DIGITS = 4;
const ENTRY_DIGITS = SIZE_DIGITS + PLACE_DIGITS;
/** How many new places one bucket may gain and still give its proof. It lets a site grow by about 50. */
const MAX_EXTRA = 3;

function bucketsOf(places: Iterable<string>): bigint[][] {
  const buckets = Array.from({ length: BUCKETS }, (): bigint[] => []);
  for (const place of new Set(places)) {
    const key = BigInt(`0x${place}`);
    buckets[Number(key % BigInt(BUCKETS))]?.push(key);
  }
  return buckets;
}

const xorOf = (keys: readonly bigint[]): bigint => keys.reduce((sum, key) => sum ^ key, 0n);
const hexOf = (value: number | bigint, digits: number): string => value.toString(16).padStart(digits, '0');

export const sketchOf = (places: Iterable<string>): string =>
  bucketsOf(places)
    .map((keys) => hexOf(keys.length, SIZE_DIGITS) + hexOf(xorOf(keys), PLACE_DIGITS))
    .join('');

/** Whether `count` of the keys, from `start` on, make up `difference`. */
function canExplain(keys: readonly bigint[], count: number, difference: bigint, start = 0): boolean {
  if (count === 0) return difference === 0n;
  return keys.some((key, at) => at >= start && canExplain(keys, count - 1, difference ^ key, at + 1));
}

/** False when a sketched place is missing from `places`, and also when there are too many more to tell. */
export function covers(places: Iterable<string>, sketch: string): boolean {
  if (sketch.length !== BUCKETS * ENTRY_DIGITS) return false;
  return bucketsOf(places).every((keys, index) => {
    const entry = sketch.slice(index * ENTRY_DIGITS, (index + 1) * ENTRY_DIGITS);
    const extra = keys.length - Number.parseInt(entry.slice(0, SIZE_DIGITS), 16);
    const difference = xorOf(keys) ^ BigInt(`0x${entry.slice(SIZE_DIGITS)}`);
    return extra >= 0 && extra <= MAX_EXTRA && canExplain(keys, extra, difference);
  });
}
