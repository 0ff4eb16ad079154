// The asserts of visual criteria. Unlike a check, which keeps quiet in doubt, an assert passes only on proof.
import { type Assertion, type Criterion, InvalidCriteria, type Reading } from '../../core/criteria.js';
import { UserError } from '../../core/errors.js';
import type { Evaluation } from '../../core/evaluation.js';
import type { Step } from '../../core/run.js';
import type { Policy } from '../../core/settings.js';
import type { Snapshot } from '../../core/snapshot.js';
import { quote } from '../../core/text.js';
import { checkSelector, matchAll } from '../../facts/match.js';
import { pageOf } from '../../facts/page.js';
import type { Ask } from '../check.js';
import { allRules, type ListedRule, nearestRuleId } from '../rules.js';
import { measureColorOnly } from './color-only.js';
import { measureContrast } from './contrast.js';
import { measureInView } from './in-view.js';
import { measureNoFinding } from './no-finding.js';
import { failed, type Measurement, unmeasured } from './reading.js';

/** One screen, and what the checks made of its run. */
export interface Scene {
  step: Step;
  snapshot: Snapshot | undefined;
  /** A native screen has boxes and labels, and no styles. */
  hasStyles: boolean;
  evaluation: Evaluation;
  policy: Policy;
  rules: readonly ListedRule[];
}

function refuseBad(assertion: Assertion, owner: string, rules: readonly ListedRule[]): void {
  if (assertion.kind === 'no-finding') {
    const ids = rules.map(({ id }) => id);
    if (ids.includes(assertion.check)) return;
    const nearest = nearestRuleId(assertion.check, ids);
    const hint = nearest ? `did you mean ${nearest}?` : '"uxray rules --all" lists them';
    throw new InvalidCriteria(`${owner} names the unknown check ${quote(assertion.check)}; ${hint}`);
  }
  try {
    checkSelector(assertion.selector);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    throw new InvalidCriteria(`the selector ${quote(assertion.selector)} of ${owner} is not valid CSS`);
  }
}

/** Throws `InvalidCriteria` for a bad selector or an unknown check. Resolves with the rules for `Scene`. */
export async function prepareAsserts(criteria: readonly Criterion[]): Promise<ListedRule[]> {
  const namesChecks = criteria.some(({ asserts }) => asserts.some(({ kind }) => kind === 'no-finding'));
  const rules = namesChecks ? await allRules() : [];
  for (const { id, asserts } of criteria) {
    for (const assertion of asserts) refuseBad(assertion, `criterion ${quote(id)}`, rules);
  }
  return rules;
}

function measurementOf(assertion: Assertion, scene: Scene, ask: Ask): Measurement {
  const { kind } = assertion;
  if (!scene.snapshot) return unmeasured(`The ${kind} assert cannot be measured in a bare screenshot.`);
  if (kind === 'no-finding') {
    const rule = scene.rules.find(({ id }) => id === assertion.check) ?? { id: assertion.check };
    return measureNoFinding(rule, scene.step, scene.evaluation, scene.policy);
  }
  if (kind !== 'in-view' && !scene.hasStyles) {
    return unmeasured(`The ${kind} assert needs styles, which a native screen does not report.`);
  }
  const { selector } = assertion;
  const page = pageOf(scene.snapshot);
  const elements = matchAll(page, selector);
  if (elements.length === 0) return failed(`${selector} matches nothing.`);
  switch (kind) {
    case 'contrast':
      return measureContrast(page, elements, selector, assertion.min, ask);
    case 'in-view':
      return measureInView(elements, selector, assertion.min);
    case 'color-only':
      return measureColorOnly(page, elements, selector, assertion.color);
  }
}

export function measure(assertion: Assertion, scene: Scene, ask: Ask): Reading {
  return { kind: assertion.kind, ...measurementOf(assertion, scene, ask) };
}
