// Ignore rules, in words and as lines of uxray.config.yaml. The HTML report's page bundles this.
import type { Finding } from '../core/finding.js';
import type { IgnoreRule } from '../core/settings.js';
import { truncate } from '../core/text.js';
import { plain } from './plain.js';

const MAX_LOCATOR_LENGTH = 120;
/** YAML allows none of these, even in quotes. */
const UNWRITABLE = /[\p{Surrogate}\uFEFF\uFFFE\uFFFF]/gu;

export function describeIgnoreRule({ check, selector, locator, fingerprint }: IgnoreRule): string {
  const element = selector ?? locator;
  return [check, element && `on ${element}`, fingerprint && `fingerprint ${fingerprint}`]
    .filter(Boolean)
    .join(' ');
}

/** A string of JSON is one of YAML too. The reason is valid as it stands, and says what the fingerprint is of. */
export function ignoreRuleFor(finding: Pick<Finding, 'fingerprint' | 'checkId' | 'locator'>): string {
  const reason = `Accepted: ${finding.checkId} on ${truncate(finding.locator, MAX_LOCATOR_LENGTH)}`;
  return [
    'ignore:',
    `  - fingerprint: ${JSON.stringify(finding.fingerprint)}`,
    `    reason: ${JSON.stringify(plain(reason).replace(UNWRITABLE, ''))}`,
    '',
  ].join('\n');
}
