export const collapseSpace = (text: string): string => text.replace(/\s+/g, ' ').trim();

/** At most `max` code points, ending in an ellipsis when cut. */
export function truncate(text: string, max: number): string {
  if (text.length <= max) return text;
  const points = Array.from(text.slice(0, 2 * max + 2));
  return points.length <= max
    ? text
    : `${points
        .slice(0, max - 1)
        .join('')
        .trimEnd()}…`;
}

export const quote = (text: string, max = 60): string => `"${truncate(collapseSpace(text), max)}"`;

export const plural = (count: number, one: string, many = `${one}s`): string =>
  `${count} ${count === 1 ? one : many}`;

/** Orders by code unit, so that output does not depend on the machine's locale. */
export const compareText = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);

/** Text made safe as one segment of a path, on every platform. May be empty. */
export function slugOf(text: string, max = 60): string {
  const words = text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  return Array.from(words.join('-')).slice(0, max).join('').replace(/-$/, '');
}

export function editDistance(a: string, b: string): number {
  const columns = Array.from(b);
  let row = Array.from({ length: columns.length + 1 }, (_, index) => index);
  for (const [i, letter] of Array.from(a).entries()) {
    const next = [i + 1];
    for (const [j, other] of columns.entries()) {
      const replace = (row[j] ?? 0) + (letter === other ? 0 : 1);
      next.push(Math.min(replace, (row[j + 1] ?? 0) + 1, (next[j] ?? 0) + 1));
    }
    row = next;
  }
  return row.at(-1) ?? 0;
}

/** The candidate that `word` is most likely a slip for, if any is close. */
export function closest(word: string, candidates: readonly string[]): string | undefined {
  const plain = (text: string) => text.toLowerCase().replace(/[-_\s]/g, '');
  const typed = plain(word);
  const [best] = candidates
    // Nothing so much shorter is close, and a long word would take long to prove it.
    .filter((candidate) => typed.length <= 4 * candidate.length + 4)
    .map((candidate) => ({ candidate, distance: editDistance(typed, plain(candidate)) }))
    .sort((a, b) => a.distance - b.distance);
  return best && best.distance <= Math.max(2, word.length / 3) ? best.candidate : undefined;
}

/** `RegExp.escape`, which Node 20 lacks. */
export const escapeRegExp = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
