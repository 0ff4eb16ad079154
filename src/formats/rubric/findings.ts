// From artifacts to the lines of a findings file.
import { compareFindings, type FindingRecord } from '../../core/finding.js';
import { fingerprintOf, MAX_LOCATOR_LENGTH, normaliseLocator } from '../../core/fingerprint.js';
import { collapseSpace, plural } from '../../core/text.js';
import type { Artifacts, Candidate, RubricCheck } from './artifacts.js';
import { axeViolations } from './checks/axe.js';
import { consoleErrors } from './checks/console.js';
import { liquidGlassConformance } from './checks/liquid-glass.js';
import { onboardingStepCount } from './checks/onboarding.js';

export const RUBRIC_VERSION = 'v1';
export const RUBRIC_CHECKS = [onboardingStepCount, axeViolations, consoleErrors, liquidGlassConformance];

/** Findings of `axe-violations` carry axe's entry unchanged. */
export type RubricFinding = FindingRecord & { axe_result?: unknown };

const oneLine = (text: string) => collapseSpace(text.replace(/\p{Cc}/gu, ' '));

function toFinding(candidate: Candidate, { name, scope }: RubricCheck, runId: string): RubricFinding {
  const { severity, checkId, evidence_path, title, description, recommendation, axe_result } = candidate;
  const { locator, wasCut } = normaliseLocator(candidate.locator);
  const cut = wasCut ? ` The locator was truncated to its first ${MAX_LOCATOR_LENGTH} characters.` : '';
  return {
    run_id: runId,
    rubric_version: RUBRIC_VERSION,
    severity,
    check: name,
    fingerprint: fingerprintOf(scope, checkId, locator),
    evidence_path,
    suggested_priority: severity,
    scope,
    checkId,
    locator,
    title: oneLine(title),
    description: oneLine(description + cut),
    recommendation: oneLine(recommendation),
    ...(axe_result === undefined ? {} : { axe_result }),
  };
}

/** All that the four checks find, in the order in which they find it. */
export function applyChecks(artifacts: Artifacts, runId: string): RubricFinding[] {
  return RUBRIC_CHECKS.flatMap((check) =>
    Array.from(check.run(artifacts), (found) => toFinding(found, check, runId)),
  );
}

/** Keeps the first finding of each fingerprint, among those whose evidence is one of `existingPaths`. */
export function selectFindings(
  found: readonly RubricFinding[],
  existingPaths: ReadonlySet<string>,
): { findings: RubricFinding[]; collisions: number; notes: string[] } {
  const proven = found.filter(({ evidence_path }) => existingPaths.has(evidence_path));
  const dropped = found.length - proven.length;
  const notes =
    dropped > 0 ? [`${plural(dropped, 'potential finding')} dropped — evidence artifact absent`] : [];

  const kept = new Map<string, RubricFinding>();
  for (const finding of proven) {
    const { fingerprint, checkId } = finding;
    const first = kept.get(fingerprint);
    if (!first) kept.set(fingerprint, finding);
    else
      notes.push(
        `WARNING: fingerprint collision detected for ${fingerprint} between check ${first.checkId} and ${checkId}`,
      );
  }
  return { findings: [...kept.values()].sort(compareFindings), collisions: proven.length - kept.size, notes };
}
