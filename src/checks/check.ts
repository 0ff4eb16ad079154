// What a check is, and the words in which it reports.
import type { AxeResults } from '../core/axe.js';
import type { ConsoleEvent, NetworkEvent } from '../core/events.js';
import type { History } from '../core/evidence.js';
import type { Category, Finding, Measured } from '../core/finding.js';
import type { Box } from '../core/geometry.js';
import type { Interaction } from '../core/interaction.js';
import type { AnswerOf, ParamsOf, RequestKind } from '../core/requests.js';
import type { Screenshot, Step } from '../core/run.js';
import type { Severity } from '../core/severity.js';
import type { Page, PageNode } from '../facts/page.js';

/** The evidence that a check may name in `needs`. */
export interface Inputs {
  page: Page;
  aria: string;
  axe: AxeResults;
  console: ConsoleEvent[];
  network: NetworkEvent[];
  /** These three exist in a journey only. A check that needs one does not apply anywhere else. */
  before: Page;
  interaction: Interaction;
  history: History;
  /** The same page in the baseline. A check that needs it does not apply to a page that has none. */
  baseline: Page;
}

export type Need = keyof Inputs;

/**
 * Asks for more evidence. `undefined` means "not yet": pass over that case, and the check runs again with
 * the answer. If none ever comes, the check ends undecided.
 */
export type Ask = <K extends RequestKind>(kind: K, params: ParamsOf<K>) => AnswerOf<K> | undefined;

export type CheckInput<N extends Need> = Pick<Inputs, N> & { step: Step; ask: Ask };

/** What users read about a check, in `uxray rules` and in findings. */
export interface Rule {
  id: string;
  /** What is wrong, as a sentence without its full stop. */
  title: string;
  category: Category;
  severity: Severity;
  /** Only the criteria that a finding really fails. */
  wcag?: string[];
  /** A sentence or two on why it matters. */
  why: string;
  /** A step that stands on its own. */
  fix: string;
}

/** A node, the page as a whole, or something outside the page that has a lasting name. */
export type Subject = PageNode | 'page' | { locator: string };

/** Where to look for the CSS behind a failure. */
export interface Suspect {
  node: PageNode;
  /** Most likely first. */
  properties: string[];
}

export interface Failure {
  kind: 'failed';
  subject: Subject;
  /** A lasting name in place of the subject's, when the subject only shows the fault. */
  locator?: string;
  /** The same for a subject that speaks for others like it. The finding's title still names the subject. */
  groupLocator?: string;
  /** One sentence with the measurement. */
  summary: string;
  measured?: Measured;
  /** Ranks occurrences of equal severity: the largest is the one that the finding shows. */
  magnitude?: number;
  /** In page coordinates, when the fault is not the subject's own box. */
  box?: Box;
  /** A picture of the state that a probe brought about. `box` is then in the page coordinates of that state. */
  shownIn?: Screenshot;
  /** Of a regression: the baseline's node, and the box in the baseline's page coordinates if it is not the node's. */
  was?: { node?: PageNode; box?: Box };
  /** The first suspect with an authored declaration becomes the finding's `cause`. */
  suspects?: Suspect[];
  /** What differs from the check's own rule here. A family, such as axe's, gives each member its `id`. */
  rule?: Partial<Rule>;
  /** Names this failure as a symptom, such as `request <url>`. It is dropped if another one explains it. */
  symptom?: string;
  /** The symptoms that this failure is the cause of, or the better report of. */
  explains?: string[];
}

export interface Undecided {
  kind: 'undecided';
  subject: Subject;
  /** Why measuring cannot tell, without naming the subject, so that like cases are counted together. */
  reason: string;
  rule?: Pick<Rule, 'id' | 'wcag'>;
}

export type Result = Failure | Undecided | { kind: 'inapplicable' };

export interface Check<N extends Need = Need> extends Rule {
  needs: readonly N[];
  /** The first part of the fingerprint. The default is the category. */
  scope?: string;
  /** Of a family of rules, such as axe's: how the id of each begins. */
  rulePrefix?: string;
  /** The default is `measured`. */
  source?: Finding['source'];
  /** What it asks for changes the page, so it runs last, and only on a step that is `probed`. */
  probes?: true;
  /** Rules whose undecided cases this check takes over wherever it runs. */
  decides?: readonly string[];
  /** Checks whose failures on the same element, or one nested with it, only repeat this one's. */
  supersedes?: readonly string[];
  /** The other way round: checks whose failures there make this one's redundant. */
  yieldsTo?: readonly string[];
  run(input: CheckInput<N>): Iterable<Result>;
}

export function defineCheck<N extends Need>(check: Check<N>): Check {
  return check;
}

/** The symptom that a failed request is, for the check that reports what it broke. */
export const requestSymptom = (url: string): string => `request ${url.replace(/#.*/s, '')}`;

export function fail(subject: Subject, details: Omit<Failure, 'kind' | 'subject'>): Failure {
  return { kind: 'failed', subject, ...details };
}

export function undecided(subject: Subject, reason: string): Undecided {
  return { kind: 'undecided', subject, reason };
}

/** The page has nothing of the kind that the check is about. */
export const INAPPLICABLE: Result = { kind: 'inapplicable' };
