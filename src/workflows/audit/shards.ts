// One audit, divided among machines. Each makes the same plan and takes its turns of it.
import { UserError } from '../../core/errors.js';
import { digestOf } from '../../core/fingerprint.js';
import type { Shard } from '../../core/run.js';
import { quote } from '../../core/text.js';
import { type Job, keyOfJob } from './jobs.js';

export type Share = Pick<Shard, 'index' | 'count'>;

export function readShare(typed: string): Share {
  const [index = 0, count = 0] =
    typed
      .match(/^\s*(\d{1,6})\s*(?:\/|of)\s*(\d{1,6})\s*$/i)
      ?.slice(1)
      .map(Number) ?? [];
  if (index >= 1 && index <= count) return { index, count };
  throw new UserError('invalid-shard', {
    message: `--shard ${quote(typed)} names no shard.`,
    next: 'Give the shard and their number, counting from 1, as in --shard 1/4.',
  });
}

/**
 * The places in the plan of this shard's jobs. Dealing by turns evens out the sections of a site. A page's
 * viewports stay together, or with two of each one shard would get all the narrow ones.
 */
export function placesIn(jobs: readonly Job[], { index, count }: Share): number[] {
  const turns = new Map<unknown, number>();
  return jobs.flatMap((job, place) => {
    const unit = 'target' in job ? job.target : job;
    const turn = turns.get(unit) ?? turns.size;
    turns.set(unit, turn);
    return turn % count === index - 1 ? [place] : [];
  });
}

export const planDigestOf = (jobs: readonly Job[]): string => digestOf(jobs.map(keyOfJob).join('\n'));
