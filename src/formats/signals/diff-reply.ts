// A model's reply about two pictures: a bullet for each change, or the sentinel.
import type { Wording } from '../../core/image-change.js';
import { collapseSpace, plural, truncate } from '../../core/text.js';

const SENTINEL = /NO-MEANINGFUL-CHANGES/i;
const BULLET = /^\s*[-*]\s+(\S.*)/;
const CITATION = /^\[(\d[\d,\s]*)\]:?/;
const MAX_BULLET_LENGTH = 400;

type Bullet = Omit<Wording, 'model'>;

/** A bullet starts with the numbers of its changes, from 1. Those without stand, together, for the rest. */
export function readDiffReply(reply: string, measuredCount: number): { bullets: Bullet[]; warning?: string } {
  const lines = reply.split(/\r?\n|\r/).flatMap((line) => {
    const body = line.match(BULLET)?.[1] ?? '';
    const text = truncate(collapseSpace(body.replace(CITATION, '')), MAX_BULLET_LENGTH);
    const cited = body
      .match(CITATION)?.[1]
      ?.match(/\d+/g)
      ?.map((number) => Number(number) - 1);
    return /[\p{L}\p{N}]/u.test(text) && !SENTINEL.test(text) ? [{ text, cited }] : [];
  });
  if (lines.length === 0) {
    const warning = SENTINEL.test(reply)
      ? 'The model saw no meaningful change. What was measured stands.'
      : 'The model’s reply had neither bullets nor NO-MEANINGFUL-CHANGES.';
    return { bullets: [], warning };
  }

  const unworded = new Set(Array(measuredCount).keys());
  const numbered = lines.flatMap(({ text, cited = [] }) => {
    const changes = cited.filter((index) => unworded.delete(index));
    return changes.length > 0 ? [{ text, changes }] : [];
  });
  const loose = lines.filter(({ cited }) => !cited).slice(0, unworded.size);
  const bullets = [...numbered, ...loose.map(({ text }) => ({ text, changes: [...unworded] }))];
  const dropped = lines.length - bullets.length;
  return dropped > 0
    ? {
        bullets,
        warning: `Dropped ${plural(dropped, 'bullet')} of the model’s, for want of a measured change.`,
      }
    : { bullets };
}
