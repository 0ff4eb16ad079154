// Every id that the config may name, with those of the regression check, which `checks/` cannot import.
import * as rules from '../checks/rules.js';
import type { Policy } from '../core/settings.js';
import { REGRESSION_RULES, regressionCheck } from './regression-check.js';

function regressionRules(): rules.ListedRule[] {
  const { id, title, category, severity, why, fix } = regressionCheck('medium');
  return [
    { id, title, category, severity, why, fix },
    ...REGRESSION_RULES.map((rule) => ({ ...rule, family: id })),
  ];
}

export const allRules = (): Promise<rules.ListedRule[]> => rules.allRules(regressionRules());

export const checkIdsIn = (policy: Policy): Promise<void> => rules.checkIdsIn(policy, regressionRules());
