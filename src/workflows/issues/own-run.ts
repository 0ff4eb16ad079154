// `v2` findings as problems.
import { join } from 'node:path';
import type { StoredResult } from '../../core/evaluation.js';
import type { Finding, FindingRecord, Occurrence } from '../../core/finding.js';
import { stepFinder } from '../../core/pairing.js';
import type { Policy } from '../../core/settings.js';
import { fullSelectorOf } from '../../report/finding-words.js';
import { readEvaluation } from '../../store/evaluation.js';
import type { Problem, Survey } from '../../tracker/sync/survey.js';
import { readResult } from '../run/stored-result.js';
import { auditCommand, publicName } from './command.js';
import { coverageOf } from './coverage.js';

export interface Reading {
  cwd: string;
  site?: string;
}

export function problemOfRecord(record: FindingRecord): Problem {
  const { fingerprint, severity, checkId, locator, title, description, recommendation } = record;
  const words = { title, description, recommendation };
  return { fingerprint, severity, checkId, locator, ...words, sightings: [], where: [] };
}

function describe({ url, viewport, walk, step, widths, stress, fault }: Occurrence, cwd: string): string {
  return [
    `${publicName(url, cwd)} at ${widths ? `widths of ${widths[0]} to ${widths[1]} px` : viewport}`,
    walk && `step ${step + 1} of ${walk}`,
    stress && 'with longer labels',
    fault && `with ${fault === 'slow' ? 'slow' : 'failing'} requests`,
  ]
    .filter(Boolean)
    .join(', ');
}

/** All that a finding says without its run. */
export function problemOfFinding(finding: Finding, cwd: string): Problem {
  const { occurrences, measured, cause, wcag, source, fingerprint } = finding;
  const [worst] = occurrences;
  return {
    ...problemOfRecord(finding),
    where: [...new Set(occurrences.map((occurrence) => describe(occurrence, cwd)))],
    selector: fullSelectorOf(worst),
    measured,
    cause,
    wcag,
    isOpinion: source === 'model',
    command: auditCommand(finding, { cwd }),
    evidence: { path: 'report.html', anchor: `finding-${fingerprint}` },
  };
}

export function surveyOfResult(result: StoredResult, policy: Policy, { cwd, site }: Reading): Survey {
  const { run, runDir, findings, ignored, baseline } = result;
  const { sightingsOf, ...coverage } = coverageOf({ ...result, policy }, site);
  const stepOf = stepFinder(run);
  const problems = findings.map((finding): Problem => {
    const [worst] = finding.occurrences;
    // A console error is not to be seen in a screenshot.
    const screenshot = finding.category !== 'console' && worst?.screenshot;
    return {
      ...problemOfFinding(finding, cwd),
      sightings: sightingsOf(finding),
      command: auditCommand(finding, { run, step: worst && stepOf(worst), baseline: baseline?.name, cwd }),
      picture: screenshot ? { root: runDir, path: join(runDir, screenshot), box: worst.box } : undefined,
    };
  });
  return {
    runId: run.id,
    at: run.startedAt,
    problems,
    ignored: new Set(ignored.map(({ fingerprint }) => fingerprint)),
    isShard: run.shard !== undefined,
    ...coverage,
  };
}

export async function readOwnRun(
  dir: string,
  reading: Reading,
): Promise<{ result: StoredResult; survey: Survey }> {
  const result = await readResult(dir);
  const { policy } = await readEvaluation(dir);
  return { result, survey: surveyOfResult(result, policy, reading) };
}
