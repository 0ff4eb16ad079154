// What `evaluate --rubric v1` prints. Programs parse it, so its layout is fixed.
import type { FindingRecord } from '../../core/finding.js';
import { SEVERITIES, type SeverityCounts, type Verdict } from '../../core/severity.js';
import { RUBRIC_CHECKS } from './findings.js';

/** The JSON block that ends the output. No other key is allowed in it. */
export interface RubricSummary {
  verdict: Verdict;
  run_id: string;
  rubric_version: string;
  checks_applied: number;
  findings_count: number;
  findings_path: string;
  severity_counts: SeverityCounts;
}

/** What could start a line, drive the terminal, reorder text or make a code fence. */
const UNSAFE = /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]|`(?=`)|(?<=`)`/gu;

/** Escaped as in JSON, so that inside a JSON string the value stays the same. */
export const printable = (line: string): string =>
  line.replace(UNSAFE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);

function table(heading: string, width: number, rows: (readonly [string, number])[]): string[] {
  const row = (label: string, count: string | number) => `${label.padEnd(width)}  ${`${count}`.padStart(5)}`;
  return [row(heading, 'Count'), row('-'.repeat(width), '-----'), ...rows.map((cells) => row(...cells))];
}

function render(paragraphs: (readonly string[])[], summary: RubricSummary): string {
  const block = ['```json', ...JSON.stringify(summary, null, 2).split('\n').map(printable), '```'];
  const text = paragraphs.filter((lines) => lines.length > 0).map((lines) => lines.map(printable));
  return `${[...text, block].map((lines) => lines.join('\n')).join('\n\n')}\n`;
}

export function renderEvaluation(
  summary: RubricSummary,
  findings: readonly FindingRecord[],
  notes: readonly string[],
): string {
  const { run_id, rubric_version, checks_applied, findings_count, findings_path, severity_counts } = summary;
  const countOf = (name: string) => findings.filter(({ check }) => check === name).length;
  return render(
    [
      [
        `UX Evaluation — run ${run_id}`,
        `Rubric: rubric-${rubric_version} | Checks applied: ${checks_applied} | Findings: ${findings_count}`,
      ],
      table(
        'Severity',
        9,
        SEVERITIES.map((severity) => [severity.toUpperCase(), severity_counts[severity]]),
      ),
      table(
        'Check',
        26,
        RUBRIC_CHECKS.map(({ name }) => [name, countOf(name)]),
      ),
      [`findings.jsonl → ${findings_path}`],
      notes,
    ],
    summary,
  );
}

/** `notes` begin with the `FAIL` line. */
export const renderBlocked = (summary: RubricSummary, notes: readonly string[]): string =>
  render([notes], summary);
