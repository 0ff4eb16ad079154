// report.md: the layout that other tools expect, with the trace of every lost point.
import {
  type Classification,
  describeIssue,
  type Experience,
  type Issue,
  isAppIssue,
  placeOfIssue,
  SCORES_NOTICE,
  type ScenarioScore,
  type ScoreSummary,
} from '../core/scores.js';
import { plain } from './plain.js';
import { describeDelta } from './scores-json.js';

const SEVERITY_HEADINGS = { high: 'High', medium: 'Medium', low: 'Low' } as const;

/** On one line, and never markup. An underscore inside a word is none. */
const literal = (text: string): string =>
  plain(text).replace(/[\\`*[\]<>|~&$]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu, '\\$&');

/** Escapes parentheses too, which would end the link. */
const linkTarget = (path: string): string =>
  path.replace(/[^\w./-]+/g, (part) =>
    Array.from(new TextEncoder().encode(part), (byte) => `%${byte.toString(16).padStart(2, '0')}`).join(''),
  );

const row = (...cells: (string | number)[]): string =>
  `| ${cells.map((cell) => literal(String(cell))).join(' | ')} |`;
const orNone = (lines: string[]): string => lines.join('\n') || 'None.';
/** At the start of a list item, more characters are markup. */
const bullet = (text: string): string =>
  `- ${literal(text)
    .trim()
    .replace(/^(\d*)([#+.)-])/, '$1\\$2')}`;
const issueLine = (issue: Issue): string =>
  `- **${literal(placeOfIssue(issue))}**: ${literal(describeIssue(issue))}`;

function screenshotLinks({ worstStep }: ScenarioScore): string {
  const links = (['before', 'after'] as const).flatMap((moment) => {
    const path = worstStep?.[moment];
    return path ? `[step ${worstStep.number} ${moment}](${linkTarget(path)})` : [];
  });
  return links.join(', ') || 'None.';
}

function lossRows({ persona, score, walk, isOwnWalk, losses }: Experience): string[] {
  const who = `${persona} (${score}${walk === undefined || isOwnWalk ? '' : ', from the plain walk'})`;
  if (losses.length === 0) return [row(who, '', 0, 'Nothing.')];
  return losses.map(({ step, points, reason }) => row(who, step, points, reason));
}

function scenarioBlocks(scenario: ScenarioScore, all: Issue[]): string[] {
  const { id, title, score, stepsPassed, stepCount, experiences } = scenario;
  const issues = all
    .filter(({ scenarioId }) => scenarioId === id)
    .sort((a, b) => a.step - b.step)
    .map(
      ({ step, severity, type, classification }) =>
        `step ${step} (${classification === 'app_issue' ? `${severity} ${type}` : classification.replace('_', ' ')})`,
    );
  return [
    [
      `### ${literal(title)} — ${score}/100`,
      `- Steps: ${stepsPassed}/${stepCount} passed`,
      `- Issues: ${issues.join(', ') || 'None.'}`,
      `- Screenshots: ${screenshotLinks(scenario)}`,
    ].join('\n'),
    [
      '| Persona (score) | Step | Points lost | To |',
      '|---|---|---|---|',
      ...experiences.flatMap(lossRows),
    ].join('\n'),
  ];
}

export function renderScoresMarkdown(summary: ScoreSummary): string {
  const { issues, scenarios, unfinished, warnings } = summary;
  const appIssues = issues.filter(isAppIssue);
  const listOf = (kind: Classification) =>
    orNone(issues.filter(({ classification }) => classification === kind).map(issueLine));
  const blocks = [
    '# SAT Satisfaction Report',
    [
      `**Run:** ${literal(summary.runId)}`,
      `**Date:** ${summary.timestamp}`,
      `**Scenarios scored:** ${scenarios.length}`,
      `**Overall score:** ${summary.overallScore}/100 (delta: ${describeDelta(summary)})`,
    ].join('\n'),
    SCORES_NOTICE,
    ...unfinished.map((sentence) => `**${literal(sentence)}**`),
    '## Persona Scores',
    [
      '| Persona | Score | Key Finding |',
      '|---------|-------|-------------|',
      ...summary.personas.map(({ name, score, keyFinding }) => row(name, score, keyFinding)),
    ].join('\n'),
    `## Issues (${appIssues.length})`,
    ...Object.entries(SEVERITY_HEADINGS).flatMap(([severity, heading]) => [
      `### ${heading} Severity`,
      orNone(
        appIssues
          .filter((issue) => issue.severity === severity)
          .map(
            (issue) =>
              `${issueLine(issue)}\n  - Persona impact (${literal(issue.persona)}): ${literal(issue.personaImpact)}`,
          ),
      ),
    ]),
    '## Scenario Details',
    ...scenarios.flatMap((scenario) => scenarioBlocks(scenario, issues)),
    '## Runner Issues (not app problems)',
    listOf('runner_issue'),
    '## Scenario Issues (need regeneration)',
    listOf('scenario_issue'),
    '## Not Judged',
    orNone([...summary.notJudged, ...warnings].map(bullet)),
  ];
  return `${blocks.join('\n\n')}\n`;
}
