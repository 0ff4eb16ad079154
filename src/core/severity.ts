/** Worst first. */
export const SEVERITIES = ['critical', 'high', 'medium', 'low'] as const;
export type Severity = (typeof SEVERITIES)[number];
export type SeverityCounts = Record<Severity, number>;
export type Verdict = 'PROCEED' | 'PROCEED_WITH_FOLLOWUPS' | 'FIX_REQUIRED' | 'BLOCKED';

type Rated = { severity: Severity; source?: string };

/** Sorts the worse severity first. */
export const compareSeverity = (a: Severity, b: Severity): number =>
  SEVERITIES.indexOf(a) - SEVERITIES.indexOf(b);

export const isAtLeast = (severity: Severity, floor: Severity): boolean =>
  compareSeverity(severity, floor) <= 0;

export function countBySeverity(findings: readonly Rated[]): SeverityCounts {
  const counts = { critical: 0, high: 0, medium: 0, low: 0 };
  for (const { severity } of findings) counts[severity] += 1;
  return counts;
}

/** The verdict on evidence that could be read. `BLOCKED` is for when there was none. A model's opinion requires no fix. */
export function verdictOf(findings: readonly Rated[]): Verdict {
  if (findings.some(({ severity, source }) => source !== 'model' && isAtLeast(severity, 'high')))
    return 'FIX_REQUIRED';
  return findings.length > 0 ? 'PROCEED_WITH_FOLLOWUPS' : 'PROCEED';
}
