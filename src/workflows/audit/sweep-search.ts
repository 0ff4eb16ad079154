// Finds the exact widths at which faults come and go, with as few looks at the page as it can.
import { SWEEP_WIDTHS } from '../../core/breakpoints.js';

/** A fault that comes and goes between two looks, away from any breakpoint, is missed. */
const LONGEST_STRIDE_PX = 36;
/** Beyond this, a page's breakpoints are thinned, so that there is time to look between them. */
const MAX_BREAKPOINTS = 40;

/** What showed at each width that was looked at. */
export type Sightings = Map<number, ReadonlySet<string>>;

export interface Span {
  key: string;
  widths: [number, number];
}

/** Both sides of each breakpoint and even strides between them, widest first. */
export function firstWidths(breakpoints: readonly number[]): number[] {
  const { narrowest, widest } = SWEEP_WIDTHS;
  const inside = breakpoints.filter((start) => start > narrowest && start <= widest);
  const kept = inside.filter((_, index) => index % Math.ceil(inside.length / MAX_BREAKPOINTS) === 0);
  const starts = [narrowest, ...kept];
  const widths = starts.flatMap((start, index) => {
    const length = (starts[index + 1] ?? widest + 1) - 1 - start;
    const strides = Math.max(1, Math.ceil(length / LONGEST_STRIDE_PX));
    return Array.from(
      { length: strides + 1 },
      (_, stride) => start + Math.round((length * stride) / strides),
    );
  });
  return [...new Set(widths)].reverse();
}

const areEqual = (a: ReadonlySet<string>, b: ReadonlySet<string>): boolean =>
  a.size === b.size && [...a].every((key) => b.has(key));

const inOrder = (sightings: Sightings) => [...sightings].sort(([a], [b]) => a - b);

/** The middle of the widest gap across which something changes, so that a search cut short is even. */
export function nextWidth(sightings: Sightings): number | undefined {
  const gaps = inOrder(sightings).flatMap(([width, keys], index, all) => {
    const [wider, widerKeys] = all[index + 1] ?? [width, keys];
    return wider - width > 1 && !areEqual(keys, widerKeys) ? [{ width, size: wider - width }] : [];
  });
  const [widest] = gaps.sort((a, b) => b.size - a.size);
  return widest && widest.width + Math.floor(widest.size / 2);
}

/** Each unbroken stretch of widths at which a key showed. */
export function spansOf(sightings: Sightings): Span[] {
  const spans: Span[] = [];
  let open = new Map<string, Span>();
  for (const [width, keys] of inOrder(sightings)) {
    const continued = new Map<string, Span>();
    for (const key of keys) {
      const span = open.get(key) ?? { key, widths: [width, width] };
      if (!open.has(key)) spans.push(span);
      span.widths[1] = width;
      continued.set(key, span);
    }
    open = continued;
  }
  return spans;
}

/** The fewest widths that show every span, with the spans that each is to show. */
export function witnessesFor(
  spans: readonly Span[],
  sightings: Sightings,
): { width: number; spans: Span[] }[] {
  const witnesses = [];
  for (let left = [...spans]; left.length > 0; ) {
    const waiting = left;
    const options = inOrder(sightings).map(([width]) => ({
      width,
      spans: waiting.filter(({ widths: [from, to] }) => from <= width && width <= to),
    }));
    // Of equals the narrowest wins, since a fault is plainest where there is least room.
    const best = options.reduce((most, option) => (option.spans.length > most.spans.length ? option : most));
    witnesses.push(best);
    left = left.filter((span) => !best.spans.includes(span));
  }
  return witnesses;
}
