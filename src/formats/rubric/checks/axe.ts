import type { Severity } from '../../../core/severity.js';
import { plural, quote } from '../../../core/text.js';
import type { RubricCheck } from '../artifacts.js';

const SEVERITY_OF_IMPACT = new Map<string | undefined, Severity>([
  ['critical', 'critical'],
  ['serious', 'high'],
]);

export const axeViolations: RubricCheck = {
  name: 'axe-violations',
  scope: 'a11y',

  *run({ axe }) {
    for (const { path, rule, impact, help, helpUrl, target, nodeCount, entry } of axe) {
      const severity = SEVERITY_OF_IMPACT.get(impact);
      if (!severity) continue;
      const locator = target.join(' > ');
      const element = quote(locator, 80);
      const demand = help?.trim().replace(/\.$/, '') ?? `Elements must pass the axe rule ${rule}`;
      const others = nodeCount > 1 ? ` and ${plural(nodeCount - 1, 'other element')}` : '';
      yield {
        severity,
        checkId: `axe-${rule}`,
        locator,
        evidence_path: path,
        title: `${demand}, but ${element} fails this.`,
        description: `axe-core found a ${impact} violation of its rule ${rule} on ${element}${others}. ${demand}.`,
        recommendation: `Change ${element}${others} to meet the rule "${demand}"${helpUrl ? `, as ${helpUrl} shows` : ''}.`,
        axe_result: entry,
      };
    }
  },
};
