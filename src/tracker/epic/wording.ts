// The issues and comments that follow a verdict. Other automation reads them, so their words are fixed.
import { z } from 'zod';
import type { CriterionFinding, CriterionScore } from '../../core/criteria.js';
import { bareText, codeSpan, inlineText, xmlBlock } from '../../core/markdown.js';
import { truncate } from '../../core/text.js';
import { escapeAttribute, escapeXml } from '../../core/xml.js';
import type { Label, NewIssue } from '../tracker.js';

export const LABELS: Label[] = [
  { name: 'sprint-task', color: '0e8a16', description: 'A task for the sprint' },
  {
    name: 'visual-refinement',
    color: 'fbca04',
    description: "Follows from a verdict on an epic's visual criteria",
  },
];
const labels = LABELS.map(({ name }) => name);

/** With these a body fits either tracker, however much has to be escaped. */
const MAX = { findings: 10, finding: 600, summary: 100, name: 100, absent: 20, command: 2000 };
const RECORD_VERSION = 1;
const RECORD = /<!-- uxray:verdict (\{[^<>\n]*\}) -->\s*$/;

export interface Occasion {
  epic: number;
  /** Of word characters, dots and dashes. */
  commit: string;
}

/** What planning has to do about an epic's criteria. */
export type Gap = { need: 'add' } | { need: 'update'; absent: { criterion: string; screen: string }[] };

/** A slug is inert as it is, and automation looks for it to the letter. */
function criterionName(id: string): string {
  const name = truncate(id, MAX.name);
  return /^[a-z\d]+([-_.][a-z\d]+)*$/i.test(name) ? bareText(name) : inlineText(name);
}

const headOf = ({ commit, epic }: Occasion): string =>
  `Auto-filed by /ui-evaluator after commit ${commit}.\n\nParent epic: #${epic}`;

export function refinementIssue(
  occasion: Occasion,
  { criterion, earned, weight, threshold }: CriterionScore,
  findings: readonly CriterionFinding[],
  command: string,
): NewIssue {
  const texts = findings.slice(0, MAX.findings).map(({ text }) => truncate(text, MAX.finding));
  if (findings.length > MAX.findings) texts.push(`And ${findings.length - MAX.findings} more.`);
  const [sentence = ''] = (texts[0] ?? '').split(/\.(?:\s|$)|; see \S+\.png/);
  const summary = truncate(sentence, MAX.summary) || `earned ${earned} of ${weight}`;
  const verify = escapeAttribute(truncate(command, MAX.command).replace(/\p{Cc}/gu, ' '));
  const body = [
    headOf(occasion),
    `Failing criterion: ${criterionName(criterion)} (earned ${earned} of ${weight}; threshold ${threshold})`,
    '',
    // To Markdown this is a block of HTML, in which a backslash escapes nothing.
    '<finding>',
    ...texts.map((text) => escapeXml(bareText(text))).filter(Boolean),
    '</finding>',
    '',
    '<done_when threshold="weight_sum>=2">',
    `  <criterion id="1" weight="2" verify="${verify}">`,
    '    /ui-evaluator re-runs and scores this criterion at or above its threshold.',
    '  </criterion>',
    '</done_when>',
  ];
  const title = bareText(`Visual refinement: ${truncate(criterion, MAX.name)} — ${summary}`);
  return { title, body: body.join('\n'), labels };
}

export function planningIssue(occasion: Occasion, gap: Gap): NewIssue {
  const name = (text: string) => codeSpan(truncate(text, MAX.name));
  const request =
    gap.need === 'add'
      ? 'The epic has no `visual_criteria` block, so its screens cannot be graded. Add one to its description, with a criterion for each thing that must be seen.'
      : [
          'These criteria name a screen that was not found. Revise them if the screen has been renamed or removed.\n',
          ...gap.absent
            .slice(0, MAX.absent)
            .map(({ criterion, screen }) => `- ${name(criterion)} names ${name(screen)}`),
        ].join('\n');
  const title = `Visual refinement: visual_criteria — ${gap.need} criteria to epic #${occasion.epic}`;
  return { title, body: `${headOf(occasion)}\n\n${request}`, labels };
}

export const filedComment = (issue: number | string, { commit }: Occasion): string =>
  `Refinement filed: #${issue} after /ui-evaluator REJECT on commit ${commit}.`;

export const announces = (comment: string, issue: number): boolean =>
  comment.trimStart().startsWith(`Refinement filed: #${issue} `);

export const commitOfIssue = (body: string): string | undefined =>
  body.match(/^Auto-filed by \/ui-evaluator after commit (\S+)\.\s*$/m)?.[1];

export const parentOf = (body: string): number => Number(body.match(/^Parent epic: #(\d+)\b/m)?.[1]);

export function refines(body: string, criterion: string): boolean {
  const named = body.match(/^Failing criterion: (.+) \(earned \d/m)?.[1];
  return named === criterion || named === criterionName(criterion);
}

const recordSchema = z.object({
  version: z.number(),
  commit: z.string(),
  reused: z.array(z.int()).catch([]),
});

/** N/A names no commit, so a hidden record does. It also lists the refinements that the verdict reused. */
export function verdictComment(xml: string, { commit }: Occasion, reused: readonly number[]): string {
  return `${xmlBlock(xml)}\n\n<!-- uxray:verdict ${JSON.stringify({ version: RECORD_VERSION, commit, reused })} -->`;
}

export function recordIn(comment: string) {
  try {
    const { version, ...record } = recordSchema.parse(JSON.parse(comment.match(RECORD)?.[1] ?? ''));
    return { ...record, isEditable: version <= RECORD_VERSION };
  } catch {
    return undefined;
  }
}
