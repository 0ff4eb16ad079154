// Every id that the config may name, with those that `checks/` cannot import: the regression check's and a team's own.
import * as rules from '../../checks/rules.js';
import { policyEntriesInFile } from '../../config/policy-entries.js';
import { UserError } from '../../core/errors.js';
import type { Policy, Settings } from '../../core/settings.js';
import { REGRESSION_RULES, regressionCheck } from '../baseline/regression-check.js';
import { loadCustomChecks } from './custom-checks.js';

function regressionRules(): rules.ListedRule[] {
  const { id, title, category, severity, why, fix } = regressionCheck('medium');
  return [
    { id, title, category, severity, why, fix },
    ...REGRESSION_RULES.map((rule) => ({ ...rule, family: id })),
  ];
}

type Custom = Partial<Pick<Settings, 'customChecks'>>;

async function furtherRules({ customChecks = [] }: Custom): Promise<rules.ListedRule[]> {
  if (customChecks.length === 0) return regressionRules();
  const custom = await loadCustomChecks(customChecks, await rules.allRules(regressionRules()));
  return [...regressionRules(), ...custom.map(({ needs: _needs, run: _run, ...rule }) => rule)];
}

export const allRules = async (settings: Custom = {}): Promise<rules.ListedRule[]> =>
  rules.allRules(await furtherRules(settings));

/** The refusal, with the place of the config file's entry that earns it alone. */
async function located(error: UserError, policy: Policy, further: rules.ListedRule[]): Promise<UserError> {
  const { code, message, reason, next } = error;
  for (const { place, alone } of policyEntriesInFile(policy)) {
    const own = await rules.checkIdsIn(alone, further).catch((thrown: Error) => thrown.message);
    if (own === message) return new UserError(code, { message: `${place}: ${message}`, reason, next });
  }
  return error;
}

/** Also loads the settings' custom checks, which `checksFor` then has. */
export async function checkIdsIn(settings: Policy & Custom): Promise<void> {
  const further = await furtherRules(settings);
  try {
    await rules.checkIdsIn(settings, further);
  } catch (error) {
    throw error instanceof UserError ? await located(error, settings, further) : error;
  }
}
