import type { Action } from '../../../core/journey.js';
import type { Unmask } from './quotes.js';

/** A pattern's named groups, still masked. One that took no part is absent. */
type Parts = Partial<Record<string, string>>;

/** Undefined leaves the clause to the next rule. */
export type Reading = Action | Action[] | undefined;
export type Rule = (clause: string, unmask: Unmask) => Reading;

/** Matches a whole text, in any case. */
export const whole = (pattern: string): RegExp => new RegExp(`^(?:${pattern})$`, 'i');

export function rule(pattern: string, read: (parts: Parts, unmask: Unmask) => Reading): Rule {
  const expression = whole(pattern);
  return (clause, unmask) => {
    const match = expression.exec(clause);
    return match ? read(match.groups ?? {}, unmask) : undefined;
  };
}

export function firstReading(rules: readonly Rule[], clause: string, unmask: Unmask): Reading {
  for (const read of rules) {
    const reading = read(clause, unmask);
    if (reading) return reading;
  }
  return undefined;
}

/** A hint is stored and printed, so it never repeats a value from the sentence. */
export const unreadable = (hint: string): Action => ({ kind: 'unreadable', hint });
