// A failure as plain data that outlives its page.
import type { Cause } from '../../core/cause.js';
import type { Finding, Occurrence } from '../../core/finding.js';
import { fingerprintOf, normaliseLocator } from '../../core/fingerprint.js';
import type { Step, Variant } from '../../core/run.js';
import type { Policy } from '../../core/settings.js';
import { compareSeverity, isAtLeast, type Severity } from '../../core/severity.js';
import { testIdOf } from '../../facts/lasting.js';
import { locatorOf } from '../../facts/locator.js';
import { labelOf } from '../../facts/names.js';
import { ancestorsOf, elementOf, isPageRoot, type PageNode } from '../../facts/page.js';
import type { Ask, Rule, Subject, Suspect } from '../check.js';
import { stateOf } from './policy.js';
import type { Raised } from './symptoms.js';

/** What identifies and ranks a failure. */
export interface Identity {
  check: string;
  /** With the severity that is in force. */
  rule: Rule;
  scope: string;
  source: Finding['source'];
  locator: string;
  locatorWasCut: boolean;
  fingerprint: string;
  /** Names the subject for people. */
  label: string;
  summary: string;
  magnitude: number;
}

export interface Observation extends Identity {
  occurrence: Occurrence;
  evidencePath: string;
  cause?: Cause;
  /** The reason of the ignore rule that leaves it out. */
  ignoredBecause?: string;
}

function namesOf(subject: Subject, step: Step): { locator: string; label: string } {
  if (subject !== 'page' && 'locator' in subject) return { locator: subject.locator, label: subject.locator };
  const element = subject === 'page' ? undefined : elementOf(subject);
  if (!element || isPageRoot(element)) return { locator: step.route, label: step.route };
  return { locator: locatorOf(element), label: labelOf(element) };
}

export function identify({ check, failure }: Raised, step: Step, policy: Policy): Identity {
  const { id, title, category, severity, wcag, why, fix } = { ...check, ...failure.rule };
  const state = stateOf(policy, id, check.id);
  const scope = check.scope ?? check.category;
  const names = namesOf(failure.locator ? { locator: failure.locator } : failure.subject, step);
  const { locator, wasCut } = normaliseLocator(failure.groupLocator ?? names.locator);
  return {
    check: check.id,
    rule: {
      id,
      title,
      category,
      severity: state === 'on' || state === 'off' ? severity : state,
      wcag,
      why,
      fix,
    },
    scope,
    source: check.source ?? 'measured',
    locator,
    locatorWasCut: wasCut,
    fingerprint: fingerprintOf(scope, id, locator),
    label: names.label,
    summary: failure.summary,
    magnitude: failure.magnitude ?? 0,
  };
}

/** Sorts the worst first. */
export const compareBadness = (a: Identity, b: Identity): number =>
  compareSeverity(a.rule.severity, b.rule.severity) || b.magnitude - a.magnitude;

/** Farther up, a test id names a region of the page and not the element's own widget. */
const MAX_TEST_ID_LEVELS = 3;

function testIdNear(element: PageNode): string | undefined {
  const near = [element, ...ancestorsOf(element).slice(0, MAX_TEST_ID_LEVELS)];
  return near.map((node) => testIdOf(node)?.value).find(Boolean);
}

/** Answers are costly, so a suspect is asked about only when those before it have nothing to tell. */
function firstDeclarationOf(suspects: readonly Suspect[], ask: Ask): Cause | undefined {
  for (const { node, properties } of suspects) {
    const answer = ask('declaration', { node: node.index, properties });
    if (answer !== null) return answer;
  }
  return undefined;
}

/** `element` is the one that the finding is about, which need not be a suspect. */
export function causeOf(
  suspects: readonly Suspect[],
  element: PageNode | undefined,
  ask: Ask,
): Cause | undefined {
  const part = element && !isPageRoot(element) ? element : undefined;
  const testId = part && testIdNear(part);
  const cause = {
    ...firstDeclarationOf(suspects, ask),
    ...(testId && { testId }),
    ...(part && ask('component', { node: part.index })),
  };
  return Object.keys(cause).length > 0 ? cause : undefined;
}

const CIRCUMSTANCES: Partial<Record<Variant['kind'], { words: string; worst: Severity }>> = {
  'long-text': { words: 'With longer labels', worst: 'medium' },
  'fault-errors': { words: 'With the step’s requests made to fail', worst: 'high' },
  'fault-slow': { words: 'With the step’s requests delayed', worst: 'high' },
};

/** What uxray itself brought about is a warning, and must not outrank or pass for what really happened. */
export function hypothetical({ rule, summary }: Identity, { variant }: Step): Partial<Identity> | undefined {
  const circumstance = variant && CIRCUMSTANCES[variant.kind];
  if (!circumstance) return undefined;
  const severity = isAtLeast(rule.severity, circumstance.worst) ? circumstance.worst : rule.severity;
  return { rule: { ...rule, severity }, summary: `${circumstance.words}: ${summary}`, magnitude: -1 };
}
