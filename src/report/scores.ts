// Satisfaction scores in a terminal.
import {
  type Classification,
  describeIssue,
  isAppIssue,
  placeOfIssue,
  SCORES_NOTICE,
  type ScoreSummary,
} from '../core/scores.js';
import { plural, truncate } from '../core/text.js';
import { writeJudge } from './judge.js';
import { plain } from './plain.js';
import { toneOfScore } from './score-tone.js';
import { describeDelta } from './scores-json.js';
import {
  createWriter,
  SEVERITY_STYLES,
  type Style,
  shortPath,
  type Terminal,
  type Writer,
} from './terminal.js';

const ISSUES_SHOWN = 3;
const GAPS_SHOWN = 6;
const MAX_GAP_LENGTH = 240;

const COLOURS = { good: 'green', fair: 'yellow', bad: 'red' } as const;

const styleOf = (score: number): Style => ['bold', COLOURS[toneOfScore(score)]];

/** The format fixes these lines. */
const MESSAGES = {
  good: 'The app is in good shape. Focus on the medium-severity items.',
  fair: 'Several UX friction points need attention. Start with the high-severity issues.',
  bad: 'Significant satisfaction gaps. The high-severity issues are blocking core flows.',
};

/** A walk of ours ends at a runner issue, so a high score then only says that little was seen. */
function conclusionOf({ overallScore, scenarios, issues, unfinished }: ScoreSummary): string {
  const isOurs = scenarios.some(({ experiences }) => experiences.some(({ walk }) => walk !== undefined));
  const isCutShort =
    unfinished.length > 0 && issues.some(({ classification }) => classification === 'runner_issue');
  const tone = toneOfScore(overallScore);
  return isOurs && isCutShort && tone === 'good'
    ? 'Too little was walked to judge the app. Mend the runner issues, and audit again.'
    : MESSAGES[tone];
}

function writeTable(out: Writer, summary: ScoreSummary): void {
  const { overallScore, personas, unfinished } = summary;
  out.heading('Satisfaction');
  out.line(2, [
    'Overall score: ',
    [styleOf(overallScore), `${overallScore}/100`],
    ` (delta: ${describeDelta(summary)})`,
  ]);
  const width = Math.max(...personas.map(({ name }) => plain(name).length));
  for (const { name, score, keyFinding } of personas) {
    out.line(
      2,
      [keyFinding],
      `${plain(name).padEnd(width)}  `,
      [styleOf(score), String(score).padStart(3)],
      '  ',
    );
  }
  for (const sentence of unfinished) out.line(2, [[['bold', 'red'], sentence]]);
}

function writeLimits(out: Writer, { notJudged, warnings }: ScoreSummary): void {
  out.line(2, [['dim', SCORES_NOTICE]]);
  const more = notJudged.length - GAPS_SHOWN;
  const gaps = [
    ...notJudged.slice(0, GAPS_SHOWN),
    ...(more > 0 ? [`… and ${more} more, in the report.`] : []),
  ];
  out.line(2, ['Not judged:']);
  for (const sentence of gaps) out.line(2, [['dim', truncate(sentence, MAX_GAP_LENGTH)]], '- ');
  for (const sentence of warnings) out.line(2, [sentence], ['yellow', 'Warning: ']);
}

/** The section of an audit's report, whose findings already stand above it. */
export function writeScores(out: Writer, summary: ScoreSummary): void {
  writeTable(out, summary);
  writeLimits(out, summary);
  out.line(2, [['cyan', shortPath(summary.reportPath, out.terminal.cwd)]], ['dim', 'Every lost point: ']);
}

function firstFix({ issues }: ScoreSummary): string {
  const first = issues.find(isAppIssue) ?? issues[0];
  if (!first) return 'Nothing.';
  const what = {
    app_issue: 'the app',
    runner_issue: 'the runner or the wording',
    scenario_issue: 'the scenario',
  };
  return `${what[first.classification]}, at ${placeOfIssue(first)}.`;
}

export function renderScores(summary: ScoreSummary, terminal: Terminal): string {
  const { issues, unfinished } = summary;
  const out = createWriter(terminal);
  writeTable(out, summary);

  const shown = [...issues.filter(isAppIssue), ...issues.filter((issue) => !isAppIssue(issue))].slice(
    0,
    ISSUES_SHOWN,
  );
  if (shown.length > 0) out.heading('Most severe issues');
  for (const issue of shown) {
    const label = isAppIssue(issue) ? issue.severity : issue.classification.replace('_issue', '');
    const style = isAppIssue(issue) ? SEVERITY_STYLES[issue.severity] : 'dim';
    out.line(2, [['cyan', placeOfIssue(issue)], `: ${describeIssue(issue)}`], [style, label.padEnd(9)]);
  }

  out.heading('Limits');
  // The command has printed the warnings, on stderr.
  writeLimits(out, { ...summary, warnings: [] });
  out.gap();
  const count = (kind: Classification) =>
    plural(issues.filter(({ classification }) => classification === kind).length, kind.replace('_', ' '));
  out.field('Issues', [count('app_issue'), count('runner_issue'), count('scenario_issue')].join(', '));
  out.field('Fix first', firstFix(summary));
  out.field('Report', ['cyan', shortPath(summary.reportPath, terminal.cwd)]);
  if (summary.judge) writeJudge(out, summary.judge);
  out.gap();
  out.line(0, [['bold', conclusionOf(summary)]]);
  if (unfinished.length > 0)
    out.line(0, ['The score holds only for the steps that ran: not every journey was finished.']);
  return out.text();
}
