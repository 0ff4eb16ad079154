// What every source of screens hands over.
import type { Criterion } from '../../core/criteria.js';
import type { AuditResult } from '../../core/evaluation.js';
import type { Step } from '../../core/run.js';

/** Seen, in a step for each viewport, or absent for a reason given in a sentence. */
export type Screen = { name: string } & ({ steps: Step[] } | { absence: string });

export interface Capture {
  audited: AuditResult;
  /** What a criterion that names no screen is about. */
  known: string[];
  screenOf(name: string): Screen;
  hasStyles: boolean;
  /** Why the app cannot be judged, if so. */
  illness?: string;
}

export const isRoute = (name: string): boolean => name.startsWith('/');

/** Letter case tells routes apart, and no other names. */
export const keyOf = (name: string): string => (isRoute(name) ? name : name.normalize().toLowerCase());

/** The screens that the criteria name, and all that are known if one of them names none. */
export function wantedBy(criteria: readonly Criterion[], known: readonly string[]): string[] {
  const names = criteria.flatMap(({ screens }) => (screens.length > 0 ? screens : known));
  return [...new Map(names.toReversed().map((name) => [keyOf(name), name])).values()].reverse();
}

const MAX_NAME_LENGTH = 50;
const WINDOWS_DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)$/i;

/** One segment of a path on every platform, as like the name as it can be. `/` is `index`. */
export function fileNameOf(name: string): string {
  const words = name.normalize().match(/[\p{L}\p{M}\p{N}_]+/gu) ?? ['index'];
  const safe = Array.from(words.join('-')).slice(0, MAX_NAME_LENGTH).join('');
  return WINDOWS_DEVICE.test(safe) ? `${safe}_` : safe;
}
