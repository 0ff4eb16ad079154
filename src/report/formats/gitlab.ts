// GitLab's code quality report. A merge request shows one line for each entry.
import type { StoredResult } from '../../core/evaluation.js';
import type { Severity } from '../../core/severity.js';
import type { Source, Sources } from './sources.js';
import { caveatsOf, describeCaveat, MODEL_NOTE, sentence, whereOf } from './wording.js';

const SEVERITY_NAMES: Record<Severity, string> = {
  critical: 'critical',
  high: 'major',
  medium: 'minor',
  low: 'info',
};

const locationOf = ({ path, line }: Source) => ({ path, lines: { begin: line } });

export function renderGitlab(
  result: StoredResult,
  { sources, pagesDir }: { sources: Sources; pagesDir: string },
): string {
  const caveats = caveatsOf(result, pagesDir).map((caveat) => {
    const isBlocked = caveat.kind === 'page-not-audited';
    return {
      description: `${isBlocked ? 'Could not be audited' : 'Not seen or not judged'}: ${describeCaveat(caveat)}`,
      check_name: caveat.kind,
      fingerprint: caveat.fingerprint,
      severity: isBlocked ? 'blocker' : 'info',
      location: locationOf(sources.ofStep(caveat.steps[0])),
    };
  });
  const findings = result.findings.map((finding) => ({
    description: [
      `${sentence(finding.title)}.`,
      sentence(finding.summary),
      ...(finding.source === 'model' ? [MODEL_NOTE] : []),
      `Where: ${whereOf(finding, pagesDir)}.`,
    ].join(' '),
    check_name: finding.checkId,
    fingerprint: finding.fingerprint,
    severity: SEVERITY_NAMES[finding.severity],
    location: locationOf(sources.ofFinding(finding)),
  }));
  return `${JSON.stringify([...findings, ...caveats], null, 2)}\n`;
}
