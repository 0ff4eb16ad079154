import type { Rule } from '../checks/check.js';
import { isOn, stateOf } from '../checks/engine/policy.js';
import type { ListedRule } from '../checks/rules.js';
import { resolveSettings, type SettingsOptions } from '../config/resolve.js';
import { UserError } from '../core/errors.js';
import type { IgnoreRule, Policy } from '../core/settings.js';
import type { Severity } from '../core/severity.js';
import { closest } from '../core/text.js';
import { allRules, checkIdsIn } from './run/known-rules.js';

/** A rule as the settings leave it: `severity` is the one in force. */
export interface ConfiguredRule extends Rule {
  /** The check that runs this rule among others, such as `axe-violations`. */
  family?: string;
  enabled: boolean;
  defaultSeverity: Severity;
  /** The ignore rules that name it. */
  ignore: IgnoreRule[];
}

export async function rules(options: SettingsOptions = {}): Promise<ConfiguredRule[]> {
  // Nothing is requested here, so the secrets that the config's headers name need not be set.
  const { settings } = await resolveSettings({ ...options, headers: false });
  await checkIdsIn(settings);
  return (await allRules(settings)).map((rule) => configure(rule, settings));
}

export async function explainRule(id: string, options: SettingsOptions = {}): Promise<ConfiguredRule> {
  const all = await rules(options);
  const wanted = id.trim().toLowerCase();
  const found = all.find((rule) => rule.id === wanted) ?? all.find((rule) => rule.id === `axe-${wanted}`);
  if (found) return found;
  const ids = all.map((rule) => rule.id);
  const nearest = closest(wanted, ids) ?? ids.find((other) => wanted && other.includes(wanted));
  throw new UserError('unknown-check', {
    message: `There is no check "${id}".`,
    next: `${nearest ? `Did you mean "${nearest}"? ` : ''}"uxray rules --all" lists every check.`,
  });
}

function configure({ rulePrefix, ...rule }: ListedRule, policy: Policy): ConfiguredRule {
  const state = stateOf(policy, rule.id, rule.family ?? rule.id);
  return {
    ...rule,
    severity: state === 'on' || state === 'off' ? rule.severity : state,
    defaultSeverity: rule.severity,
    enabled: rulePrefix ? state !== 'off' : isOn(policy, rule, rule.family),
    ignore: policy.ignore.filter(
      ({ check }) => check !== undefined && (check === rule.id || check === rule.family),
    ),
  };
}
