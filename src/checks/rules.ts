// Every id that the config may name.

import { AXE_RULE_CHOICES } from '../core/axe.js';
import { uniqueBy } from '../core/collections.js';
import { UserError } from '../core/errors.js';
import type { Policy } from '../core/settings.js';
import { closest } from '../core/text.js';
import { checkSelector } from '../facts/match.js';
import { axeViolations, ruleOfAxe } from './accessibility/axe-violations.js';
import type { Rule } from './check.js';
import { CONSOLE_RULES, consoleErrors } from './console/console-errors.js';
import { FOREIGN_CHECKS } from './foreign/index.js';
import { CHECKS } from './index.js';
import { MODEL_AUDIT, MODEL_RULES } from './model.js';

/** `family` is the id of the check that runs the rule among others; that check has a `rulePrefix`. */
export type ListedRule = Rule & { family?: string; rulePrefix?: string };

/** axe's public list of rules has neither their impact nor whether they run by default. */
interface AxeInternals {
  _audit: { rules: { id: string; impact?: string; enabled: boolean }[] };
}

async function axeRules(): Promise<ListedRule[]> {
  const { default: axe } = await import('axe-core');
  const internals = new Map((axe as unknown as AxeInternals)._audit.rules.map((rule) => [rule.id, rule]));
  return axe
    .getRules()
    .filter(
      ({ ruleId, tags }) =>
        AXE_RULE_CHOICES[ruleId] ??
        (internals.get(ruleId)?.enabled && !tags.some((tag) => /^(experimental|deprecated)$/.test(tag))),
    )
    .map((rule) => ({
      ...ruleOfAxe({ ...rule, id: rule.ruleId, impact: internals.get(rule.ruleId)?.impact }),
      family: axeViolations.id,
    }));
}

/** Without what only runs it or prompts for it. */
const bareRuleOf = ({ id, title, category, severity, wcag, why, fix }: Rule): Rule => ({
  id,
  title,
  category,
  severity,
  wcag,
  why,
  fix,
});

function ownRules(): ListedRule[] {
  const checks = uniqueBy<ListedRule>([...CHECKS, ...FOREIGN_CHECKS, MODEL_AUDIT], ({ id }) => id);
  return [
    ...checks.map(({ rulePrefix, ...check }) => ({
      ...bareRuleOf(check),
      ...(rulePrefix && { rulePrefix }),
    })),
    ...CONSOLE_RULES.map((rule) => ({ ...rule, family: consoleErrors.id })),
    ...MODEL_RULES.map((rule) => ({ ...bareRuleOf(rule), family: MODEL_AUDIT.id })),
  ];
}

export async function allRules(more: readonly ListedRule[] = []): Promise<ListedRule[]> {
  return [...ownRules(), ...more, ...(await axeRules())];
}

/** The rule that an unknown id is most likely meant for. People leave out the prefix of axe's. */
export const nearestRuleId = (unknown: string, ids: readonly string[]): string | undefined =>
  ids.find((id) => id === `axe-${unknown}`) ?? closest(unknown, ids);

/** Refuses a policy that names an unknown check or holds a bad selector: it would silently do nothing. */
export async function checkIdsIn(
  { checks, ignore }: Policy,
  more: readonly ListedRule[] = [],
): Promise<void> {
  for (const { selector } of ignore) if (selector !== undefined) checkSelector(selector);
  const named = [...Object.keys(checks), ...ignore.flatMap(({ check }) => check ?? [])];
  const own = [...ownRules(), ...more].map(({ id }) => id);
  // Loading axe takes a moment, so it is left until an id needs it.
  const known = named.every((id) => own.includes(id)) ? own : (await allRules(more)).map(({ id }) => id);
  const unknown = named.find((id) => !known.includes(id));
  if (unknown === undefined) return;
  const nearest = nearestRuleId(unknown, known);
  throw new UserError('unknown-check', {
    message: `The config names a check "${unknown}", which does not exist.`,
    next: `${nearest ? `Did you mean "${nearest}"? ` : ''}"uxray rules --all" lists every check.`,
  });
}
