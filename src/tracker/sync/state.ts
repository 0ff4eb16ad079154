// All that a sync remembers, in a hidden comment at the end of the issue's body.
import { z } from 'zod';
import { SEVERITIES } from '../../core/severity.js';
import { isRecord } from '../../io/json.js';

const STATE_VERSION = 1;
const STATE_COMMENT = /<!-- uxray:issue (\{[^<>\n]*\}) -->/g;

/** How a place was looked at when the fault showed. */
const lookSchema = z.object({
  check: z.string(),
  /** The variant of the page that showed it. */
  under: z.enum(['sweep', 'long-text', 'fault-errors', 'fault-slow']).optional(),
  /** How many parts of the page could not be seen even then. */
  blindSpots: z.int().optional(),
  /** Digests of the selectors that were masked or dismissed. */
  hidden: z.array(z.string()).optional(),
  /** A digest of the other page that the address led to. */
  ledTo: z.string().optional(),
  /** The rule asks for more than WCAG AA, so a preset may leave it out. */
  beyondAa: z.literal(true).optional(),
});
export type Look = z.infer<typeof lookSchema>;

const hex = z.string().regex(/^[0-9a-f]+$/);

const reachSchema = z.object({
  /** `places` is their keys, end to end. */
  seen: z.array(z.object({ look: lookSchema, places: hex })),
  /** Where the places were too many to list: their number, and a sketch of all that the run looked at. */
  crowds: z.array(z.object({ look: lookSchema, count: z.int(), sketch: hex })).optional(),
  /** Even those were too many, so no run can prove the fault gone. */
  untracked: z.literal(true).optional(),
});
export type Reach = z.infer<typeof reachSchema>;

const stateSchema = z.object({
  fingerprint: z.string().regex(/^[0-9a-f]{16}$/),
  checkId: z.string(),
  severity: z.enum(SEVERITIES),
  /** The time of the run that last changed the issue. */
  at: z.iso.datetime(),
  reach: reachSchema,
  /** A sync closed it. */
  fixed: z.literal(true).optional(),
  /** A sync closed it in favour of this issue. */
  duplicateOf: z.int().optional(),
  /** A digest of each paragraph as it was written, to tell it from one that a person has edited. */
  parts: z.record(z.string(), z.string()),
});
export type State = z.infer<typeof stateSchema>;

/** JSON in which nothing can end the comment, mention anyone or pass for a marker. */
export function hiddenJson(value: unknown): string {
  return JSON.stringify(value).replace(
    /[^\w{}[\]":,.\\-]|(?<=-)-/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

export function parseHidden(json: string): Record<string, unknown> | undefined {
  try {
    const value: unknown = JSON.parse(json);
    return isRecord(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

export const stateComment = (state: State): string =>
  `<!-- uxray:issue ${hiddenJson({ version: STATE_VERSION, ...state })} -->`;

const commentIn = (body: string) => [...body.matchAll(STATE_COMMENT)].at(-1);

/** A damaged state counts as none. */
export function readState(body: string): State | 'newer' | undefined {
  const stored = parseHidden(commentIn(body)?.[1] ?? '');
  if (typeof stored?.version !== 'number') return undefined;
  return stored.version > STATE_VERSION ? 'newer' : stateSchema.safeParse(stored).data;
}

/** The text on either side of the state. */
export function aroundState(body: string): { before: string; after: string } {
  const { index = body.length, 0: comment = '' } = commentIn(body) ?? {};
  return { before: body.slice(0, index), after: body.slice(index + comment.length) };
}
