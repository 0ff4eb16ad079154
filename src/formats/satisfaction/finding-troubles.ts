// What a finding means to the person who runs into it.
import type { Finding } from '../../core/finding.js';
import type { Concern, IssueType, Trouble } from '../../core/scores.js';

type Meaning = [IssueType, Concern];

const KEYBOARD: Meaning = ['accessibility', 'access'];

/** The checks that need an action. Whatever they find, the journey ran into. */
const FLOW_MEANINGS = new Map<string, Meaning>([
  ['no-visible-result', ['missing-feedback', 'clarity']],
  ['silent-failure', ['error-handling', 'clarity']],
  ['unexplained-error', ['error-handling', 'clarity']],
  ['input-lost', ['error-handling', 'breakage']],
  ['endless-spinner', ['missing-feedback', 'breakage']],
  ['slow-without-progress', ['performance', 'speed']],
  ['layout-jump', ['ux-friction', 'speed']],
  ['long-onboarding', ['ux-friction', 'speed']],
  ['dead-end', ['ux-friction', 'clarity']],
  ['unlabelled-icon', ['ux-friction', 'clarity']],
  ['keyboard-unreachable', KEYBOARD],
  ['message-not-announced', KEYBOARD],
  ['focus-lost', KEYBOARD],
  ['focus-not-in-dialog', KEYBOARD],
]);

/** The accessibility rules that are about seeing and hitting, which a mouse user meets too. */
const SEEN_BY_ALL = /contrast|target-size|link-in-text-block/;

export const isFlowFinding = ({ category, checkId }: Finding): boolean =>
  category === 'flow' || FLOW_MEANINGS.has(checkId);

function meaningOf({ checkId, category }: Finding): Meaning {
  const known = FLOW_MEANINGS.get(checkId);
  if (known) return known;
  if (category === 'console') return ['error-handling', 'breakage'];
  if (category === 'accessibility')
    return SEEN_BY_ALL.test(checkId) ? ['accessibility', 'legibility'] : KEYBOARD;
  return ['ux-friction', ['flow', 'state', 'hierarchy'].includes(category) ? 'clarity' : 'legibility'];
}

/** `step` counts from 1. */
export function troubleOf(finding: Finding, step: number): Trouble {
  const [type, concern] = meaningOf(finding);
  return {
    key: finding.fingerprint,
    step,
    severity: finding.severity === 'critical' ? 'high' : finding.severity,
    type,
    concern,
    classification: 'app_issue',
    description: `${finding.title.replace(/[^.?!]$/, '$&.')} ${finding.summary}`,
  };
}
