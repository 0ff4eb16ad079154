// What the two adapters do alike.
import { z } from 'zod';
import { uniqueBy } from '../core/collections.js';
import { UserError } from '../core/errors.js';
import { collapseSpace, truncate } from '../core/text.js';
import type { Patience } from './http.js';
import { type Api, ignoring, NO_ENDPOINT } from './http-failure.js';
import type { Issue, Label, Tracker } from './tracker.js';

export interface Connection extends Pick<Api, 'url' | 'repo' | 'token' | 'tokenSource'>, Patience {}

export const labelShape = z.object({ name: z.string() }).transform(({ name }) => name);

/** On one line, and cut to fit. */
export const fitLine = (text: string, max: number): string => truncate(collapseSpace(text), max);

/** A body is never cut here, since that could cost it the hidden comment that it is known by. */
export function wholeBody(body: string, limits: Tracker['limits']): string {
  if (body.length <= limits.body || Array.from(body).length <= limits.body) return body;
  throw new UserError('tracker-size', {
    message: `The text is longer than the ${limits.body} characters that the tracker takes.`,
    next: 'Shorten the issue by hand, and run again.',
  });
}

/** Pages overlap when the list changes while it is read. */
export const oldestFirst = (issues: Issue[]): Issue[] =>
  uniqueBy(issues, ({ number }) => number).sort((a, b) => a.number - b.number);

export function missingFrom(present: readonly string[], wanted: readonly string[]): string[] {
  const known = new Set(present.map((name) => name.toLowerCase()));
  return wanted.filter((name) => !known.has(name.toLowerCase()));
}

/** Both trackers create a label on first use, so only its colour is lost where this cannot be done. */
export async function createMissing(
  wanted: readonly Label[],
  list: () => Promise<string[]>,
  create: (label: Label) => Promise<unknown>,
): Promise<void> {
  const present = wanted.length > 0 && (await list().catch(ignoring(403, ...NO_ENDPOINT)));
  if (!present) return;
  for (const label of wanted) {
    if (missingFrom(present, [label.name]).length === 0) continue;
    // 409 and 422: it is there by now. 403: the token may file issues, but not label them.
    await create(label).catch(ignoring(403, 409, 422, ...NO_ENDPOINT));
    present.push(label.name);
  }
}

/** Both trackers drop labels without a word when the token lacks the right. Says so, once. */
export function labelWatch({ repo, onWait }: Connection): (issue: Issue, wanted: readonly string[]) => Issue {
  let hasTold = false;
  return (issue, wanted) => {
    if (!hasTold && missingFrom(issue.labels, wanted).length > 0) {
      hasTold = true;
      onWait?.(`The token may not set labels in ${repo}, so issues are filed without them.`);
    }
    return issue;
  };
}
