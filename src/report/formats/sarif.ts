// SARIF 2.1.0, within what GitHub's code scanning accepts.
import type { Log, ReportingDescriptor, Result } from 'sarif';
import { uniqueBy } from '../../core/collections.js';
import type { StoredResult } from '../../core/evaluation.js';
import type { Finding } from '../../core/finding.js';
import { compareSeverity, type Severity } from '../../core/severity.js';
import { plural } from '../../core/text.js';
import { whyOf } from '../finding-words.js';
import type { Source, Sources } from './sources.js';
import { type Caveat, caveatsOf, describeCaveat, linesOf, sentence } from './wording.js';

/** GitHub keeps no more of one run. */
const MAX_RESULTS = 5000;
const MAX_CAVEATS = 500;
const MAX_TAGS = 20;

const LEVELS: Record<Severity, Result.level> = {
  critical: 'error',
  high: 'error',
  medium: 'warning',
  low: 'note',
};

const CAVEAT_RULES: Record<Caveat['kind'], { level: Result.level; title: string; why: string; fix: string }> =
  {
    'page-not-audited': {
      level: 'error',
      title: 'A page could not be audited',
      why: 'uxray did not see this page, so the lack of findings on it means nothing.',
      fix: 'Follow the next step in the message, and audit again.',
    },
    'not-judged': {
      level: 'note',
      title: 'Something was not seen or not judged',
      why: 'This is neither a fault nor a pass: uxray could not tell.',
      fix: 'Look at it yourself, or let a model try with --judge.',
    },
  };

/** In SARIF, braces mark placeholders and `[text](address)` is a link. */
const message = (text: string) => ({ text: text.replace(/[{}]/g, '$&$&').replaceAll('](', '] (') });

function ruleOf(
  id: string,
  about: (typeof CAVEAT_RULES)[Caveat['kind']],
  tags: string[],
): ReportingDescriptor {
  const title = sentence(about.title) || id;
  return {
    id,
    shortDescription: message(title),
    fullDescription: message(sentence(about.why) || title),
    help: message(sentence(about.fix) || title),
    defaultConfiguration: { level: about.level },
    properties: { tags: [...new Set(tags)].slice(0, MAX_TAGS) },
  };
}

function ruleOfFinding(finding: Finding): ReportingDescriptor {
  const { checkId, severity, rule, recommendation, category, wcag = [] } = finding;
  const tags = [category, finding.source, ...wcag.map((criterion) => `wcag-${criterion}`)];
  return ruleOf(
    checkId,
    { level: LEVELS[severity], title: rule, why: whyOf(finding), fix: recommendation },
    tags,
  );
}

function placed(
  { path, line }: Source,
  fingerprint: string,
): Pick<Result, 'locations' | 'partialFingerprints'> {
  const uri = path.split('/').map(encodeURIComponent).join('/');
  const region = { startLine: line, startColumn: 1, endLine: line, endColumn: 1 };
  return {
    locations: [{ physicalLocation: { artifactLocation: { uri }, region } }],
    // GitHub reads no other key. Ours outlasts edits to the line, and tells apart findings that share one.
    partialFingerprints: { primaryLocationLineHash: `${fingerprint}:1` },
  };
}

interface SarifOptions {
  sources: Sources;
  pagesDir: string;
  /** Uploads of one category replace each other. */
  category: string;
}

export function renderSarif(result: StoredResult, { sources, pagesDir, category }: SarifOptions): string {
  const { run } = result;
  const allCaveats = caveatsOf(result, pagesDir);
  const caveats = allCaveats.slice(0, MAX_CAVEATS);
  const findings = result.findings
    .toSorted((a, b) => compareSeverity(a.severity, b.severity))
    .slice(0, MAX_RESULTS - caveats.length - 1);
  const leftOut = result.findings.length - findings.length + allCaveats.length - caveats.length;
  if (leftOut > 0) {
    const note = `This file leaves out the ${plural(leftOut, 'least severe result')}. The HTML report has all.`;
    caveats.push({ kind: 'not-judged', fingerprint: 'left-out', note, where: '', steps: [] });
  }

  const rules = [
    ...uniqueBy(caveats, ({ kind }) => kind).map(({ kind }) =>
      ruleOf(kind, CAVEAT_RULES[kind], ['coverage']),
    ),
    ...uniqueBy(findings, ({ checkId }) => checkId).map(ruleOfFinding),
  ];
  const results: Result[] = [
    ...findings.map(
      (finding): Result => ({
        ruleId: finding.checkId,
        level: LEVELS[finding.severity],
        message: message(linesOf(finding, pagesDir).join('\n')),
        ...placed(sources.ofFinding(finding), finding.fingerprint),
        ...(finding.status && { baselineState: finding.status === 'new' ? 'new' : 'unchanged' }),
        properties: { severity: finding.severity, fingerprint: finding.fingerprint, source: finding.source },
      }),
    ),
    // Viewers show results and seldom notifications, so what was not seen is a result too.
    ...caveats.map((caveat) => ({
      ruleId: caveat.kind,
      level: CAVEAT_RULES[caveat.kind].level,
      message: message(describeCaveat(caveat)),
      ...placed(sources.ofStep(caveat.steps[0]), caveat.fingerprint),
    })),
  ];
  const blocked = caveats.filter(({ kind }) => kind === 'page-not-audited');

  const log: Log = {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'uxray', semanticVersion: run.tool.uxray, rules } },
        automationDetails: { id: `${category}/${run.id}` },
        invocations: [
          {
            executionSuccessful: blocked.length === 0,
            startTimeUtc: run.startedAt,
            endTimeUtc: run.finishedAt,
            toolExecutionNotifications: blocked.map((caveat) => ({
              level: 'error',
              message: message(describeCaveat(caveat)),
            })),
          },
        ],
        results,
        properties: { verdict: result.verdict },
      },
    ],
  };
  return `${JSON.stringify(log, null, 2)}\n`;
}
