// What became of findings after a fix.
import type { Finding } from './finding.js';
import type { Severity } from './severity.js';

export type Rechecked =
  | { status: 'fixed'; fingerprint: string; before: Finding }
  /** `now` has another fingerprint when the fix renamed the element, or another check now measures the fault. */
  | { status: 'still-there'; fingerprint: string; before: Finding; now: Finding; runDir: string }
  /** `before` is absent when no run has the fingerprint. */
  | { status: 'not-confirmed'; fingerprint: string; before?: Finding; reason: string };

export interface RecheckResult {
  /** One for each fingerprint, in the order given. */
  rechecked: Rechecked[];
  /** What the audit did not have, had in fewer of these places, or rated lower. */
  caused: { finding: Finding; runDir: string }[];
  /** The pages and journeys that were opened, such as `/cart at 375x667`. */
  revisited: string[];
  /** The folders of the audits that the findings came from. Absolute. */
  audits: string[];
  /** Present when `failOn` is set. It counts what is still there and what is new. */
  gate?: { failOn: Severity; tripped: boolean };
}
