// What a test's matcher says. It is often read in a CI log, far from the run, so it holds all that a fix needs.
import type { AuditResult } from '../core/evaluation.js';
import type { Finding } from '../core/finding.js';
import { isAtLeast, type Severity } from '../core/severity.js';
import { plural } from '../core/text.js';
import { orWorse } from './finding-words.js';
import { writeFindings } from './findings.js';
import { writeList } from './lists.js';
import { describePlaces, placeOf } from './places.js';
import { createWriter, shortPath } from './terminal.js';

const MAX_FINDINGS = 20;

export const failingOf = ({ findings }: AuditResult, failOn: Severity): Finding[] =>
  findings.filter(({ severity }) => isAtLeast(severity, failOn));

export function renderAssertion(result: AuditResult, failOn: Severity, cwd: string): string {
  const { run, runDir, findings, notSeen } = result;
  const out = createWriter({ colour: false, columns: Number.POSITIVE_INFINITY, cwd });
  const view = { out, runDir, pagesDir: cwd, verbose: true };
  const failing = failingOf(result, failOn);
  const found = failing.length > 0 ? plural(failing.length, 'finding') : 'no finding';

  out.line(0, [`${describePlaces(run.steps.map(placeOf), cwd, 1)} has ${found} rated ${orWorse(failOn)}.`]);
  writeFindings(view, failing.slice(0, MAX_FINDINGS));
  const broken = notSeen.filter(({ kind }) => kind === 'errored');
  writeList(
    view,
    'Checks that did not finish',
    broken.map(({ note }) => [note]),
  );
  out.gap();
  const untold = findings.length - Math.min(failing.length, MAX_FINDINGS);
  if (untold > 0) out.line(0, [`The report has ${plural(untold, 'more finding')}.`]);
  if (failing.length > 0)
    out.line(0, ['To accept one, add { fingerprint, reason } to `ignore`, in the options or the config.']);
  out.line(0, [`Report: ${shortPath(result.reportPath, cwd)}`]);
  return out.text();
}
