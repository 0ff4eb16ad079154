// The lines of uxray.config.yaml that leave one finding out. The HTML report's page bundles this.
import type { Finding } from '../core/finding.js';
import { truncate } from '../core/text.js';
import { plain } from './plain.js';

const MAX_LOCATOR_LENGTH = 120;
/** YAML allows none of these, even in quotes. */
const UNWRITABLE = /[\p{Surrogate}\uFEFF\uFFFE\uFFFF]/gu;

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
