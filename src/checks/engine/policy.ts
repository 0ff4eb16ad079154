// What the config says about a check or a finding.
import type { IgnoreRule, Policy } from '../../core/settings.js';
import type { Severity } from '../../core/severity.js';
import { isBeyondAa } from '../../core/wcag.js';
import { matchAll } from '../../facts/match.js';
import { isInside, type PageNode } from '../../facts/page.js';
import type { Rule } from '../check.js';

type Levelled = Pick<Rule, 'id'> & Partial<Pick<Rule, 'category' | 'wcag'>>;

/** A rule's own entry comes before that of the check that runs it. */
export function stateOf({ checks }: Policy, ruleId: string, checkId: string): 'on' | 'off' | Severity {
  return checks[ruleId] ?? checks[checkId] ?? 'on';
}

/** Whether the preset leaves out what is beyond level AA under this id. Naming the id in `checks` overrules it. */
export const keepsToAa = ({ preset, checks }: Policy, ruleId: string): boolean =>
  preset === 'wcag-aa' && checks[ruleId] === undefined;

/** By `checks` and the preset together. */
export const isOn = (policy: Policy, rule: Levelled, checkId = rule.id): boolean =>
  stateOf(policy, rule.id, checkId) !== 'off' && !(keepsToAa(policy, rule.id) && isBeyondAa(rule));

/** A family that is switched off still runs when one of its rules is switched on. */
export function isRunning(policy: Policy, check: Levelled & { rulePrefix?: string }): boolean {
  const { rulePrefix } = check;
  if (rulePrefix === undefined) return isOn(policy, check);
  if (policy.checks[check.id] !== 'off') return true;
  return Object.entries(policy.checks).some(([id, state]) => id.startsWith(rulePrefix) && state !== 'off');
}

/** `date` is ISO-8601. A rule still holds on the day on which it expires. */
export const hasExpired = ({ expires }: IgnoreRule, date: string): boolean =>
  expires !== undefined && expires < date.slice(0, 10);

export interface Ignorable {
  /** The rule's id and that of the check that runs it. */
  ids: string[];
  fingerprint: string;
  locator: string;
  element: PageNode | undefined;
}

/** Returns the function that finds the rule, if any, that leaves a failure of one step out. */
export function ignoreMatcher(policy: Policy, date: string): (failure: Ignorable) => IgnoreRule | undefined {
  const rules = policy.ignore.filter((rule) => !hasExpired(rule, date));
  const matches = new Map<string, PageNode[]>();
  const selects = (selector: string, element: PageNode | undefined) => {
    if (!element) return false;
    const matched = matches.get(selector) ?? matchAll(element.page, selector);
    matches.set(selector, matched);
    return matched.some((ancestor) => isInside(element, ancestor));
  };
  return ({ ids, fingerprint, locator, element }) =>
    rules.find(
      (rule) =>
        (rule.check === undefined || ids.includes(rule.check)) &&
        (rule.fingerprint ?? fingerprint) === fingerprint &&
        (rule.locator ?? locator) === locator &&
        (rule.selector === undefined || selects(rule.selector, element)),
    );
}
