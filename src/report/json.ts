// What `--json` prints for a run. Its first keys are those of the `v1` summary.

import type { AuditResult } from '../core/evaluation.js';
import { toJsonParts } from '../io/json.js';
import { comparisonDocument } from './baseline.js';
import { judgementDocument } from './judged.js';
import { placeOf } from './places.js';
import { scoresDocument } from './scores-json.js';
import { walksDocument } from './walks.js';

function auditDocument(result: AuditResult) {
  return {
    verdict: result.verdict,
    run_id: result.run.id,
    rubric_version: 'v2',
    checks_applied: result.checksApplied,
    findings_count: result.findings.length,
    findings_path: result.findingsPath,
    severity_counts: result.counts,
    run_dir: result.runDir,
    report_path: result.reportPath,
    gate: gateDocument(result.gate),
    baseline: result.baseline ? comparisonDocument(result.baseline) : null,
    pages: result.run.steps
      .filter(({ variant }) => !variant)
      .map((step) => ({
        name: step.name,
        ...placeOf(step),
        outcome: step.outcome,
        blocker: step.blocker ?? null,
      })),
    walks: walksDocument(result.run),
    scores: result.scores ? scoresDocument(result.scores) : null,
    judge: judgementDocument(result.judge),
    findings: result.findings,
    not_seen: result.notSeen,
    ignored: result.ignored,
    expired: result.expired,
  };
}

/** In pieces, since a large site's findings are longer than a string can be. */
export const auditJsonParts = (result: AuditResult): Iterable<string> => toJsonParts(auditDocument(result));

export function gateDocument(gate: AuditResult['gate']) {
  return gate ? { fail_on: gate.failOn, tripped: gate.tripped, new_only: gate.newOnly } : null;
}
