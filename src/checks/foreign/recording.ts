// What another tool recorded of a step, and the kind of check that judges it.
import type { ConsoleEvent } from '../../core/events.js';
import type { AriaTree } from '../../facts/aria.js';
import type { Check, CheckInput, Result, Rule } from '../check.js';

/** The page at one moment, as far as it was recorded. */
export interface Look {
  /** `digest` is equal for equal pixels. */
  picture?: { path: string; digest: string };
  tree?: AriaTree;
  /** The tool's own description of the page. */
  summary?: string;
}

export interface Recording extends Look {
  action: string;
  target: string;
  error?: string;
  hasFailed: boolean;
  /** Without what earlier steps logged. */
  console: ConsoleEvent[];
  before: Look;
  /** The page some time later, with nothing done in between. */
  later: Look;
  /** The next step found something on this page, and passed. */
  wasUsed: boolean;
}

/** A check with the id of one of uxray's own stands in for it, so that one config entry holds for both. */
export interface ForeignCheck extends Rule, Pick<Check, 'rulePrefix'> {
  judge(recording: Recording, input: CheckInput<never>): Iterable<Result>;
}

/** The check as the engine runs it on one step. */
export function bindCheck({ judge, ...rule }: ForeignCheck, recording: Recording): Check {
  return { ...rule, needs: [], run: (input) => judge(recording, input) };
}
