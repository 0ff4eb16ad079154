// The one comment that a pull or merge request gets, with what the change brings and what it mends.
import type { GoneFinding } from '../../core/baseline.js';
import type { Evaluation } from '../../core/evaluation.js';
import { digestOf } from '../../core/fingerprint.js';
import type { PullCommentResult } from '../../core/issue-sync.js';
import type { Run } from '../../core/run.js';
import { plural } from '../../core/text.js';
import { ignoring } from '../http-failure.js';
import type { Comment, Tracker } from '../tracker.js';
import { hiddenJson, parseHidden } from './state.js';
import type { Problem } from './survey.js';
import { code, evidenceUrl, prose } from './words.js';

const COMMENT_VERSION = 1;
/** At the very start, where a reply that quotes the comment does not have it. */
const HEADER = /^<!-- uxray:pull (\{[^<>\n]*\}) -->/;
/** Two full lists fit in a comment, in any script. */
const MAX_ROWS = 20;
const MAX_TEXT = 100;
const SUPERSEDED = '<sub>uxray keeps its findings in a later comment.</sub>';

interface PullReport extends Pick<Evaluation, 'baseline'> {
  run: Pick<Run, 'id' | 'startedAt' | 'shard' | 'steps'>;
  /** The new ones or, without a baseline, all. */
  problems: readonly Problem[];
  /** Each site has a comment of its own. */
  site?: string;
  reportUrl?: string;
}

const keyOf = (site = ''): string => digestOf(site, 8);

function section<T>(heading: string, items: readonly T[], rowOf: (item: T) => string): string[] {
  if (items.length === 0) return [];
  const more = items.length > MAX_ROWS ? [`and ${items.length - MAX_ROWS} more`] : [];
  const rows = [...items.slice(0, MAX_ROWS).map(rowOf), ...more];
  return [`#### ${heading}`, rows.map((row) => `- ${row}`).join('\n')];
}

function placesOf([first, ...others]: readonly string[]): string {
  const more = others.length > 0 ? ` and ${plural(others.length, 'more place')}` : '';
  return first ? ` on ${code(first, MAX_TEXT)}${more}` : '';
}

function problemRow({ severity, title, where, isOpinion, evidence }: Problem, reportUrl?: string): string {
  const link = reportUrl && evidence ? ` ([evidence](${evidenceUrl(reportUrl, evidence)}))` : '';
  const opinion = isOpinion ? ', a model’s opinion' : '';
  return `**${severity}**${opinion}: ${prose(title, 2 * MAX_TEXT)}${placesOf(where)}${link}`;
}

const goneRow = ({ severity, checkId, locator, pages }: GoneFinding): string =>
  `**${severity}**: ${code(checkId, MAX_TEXT)} at ${code(locator, MAX_TEXT)}${placesOf(pages)}`;

function caveatsOf({ run, baseline }: PullReport): string[] {
  const unseen = run.steps.filter(({ outcome, variant }) => outcome !== 'seen' && !variant).length;
  const unconfirmed = baseline?.unconfirmed.length ?? 0;
  return [
    unseen > 0 && `**${plural(unseen, 'page or step', 'pages or steps')} could not be audited.**`,
    run.shard && `This is shard ${run.shard.index} of ${run.shard.count}.`,
    unconfirmed > 0 && `${plural(unconfirmed, 'known finding')} could not be checked.`,
    !baseline && 'The run has no baseline, so it cannot tell which findings are new or fixed.',
  ].filter((line) => typeof line === 'string');
}

function pullCommentOf(report: PullReport): string {
  const { run, baseline, problems, site, reportUrl } = report;
  const counts = baseline
    ? `${problems.length} new, ${baseline.fixed.length} fixed, ${baseline.counts.known} known`
    : plural(problems.length, 'finding');
  const against = baseline ? `, compared with ${code(baseline.name, MAX_TEXT)}` : '';
  return [
    `<!-- uxray:pull ${hiddenJson({ version: COMMENT_VERSION, site: keyOf(site), at: run.startedAt })} -->`,
    `### uxray${site ? ` on ${code(site, MAX_TEXT)}` : ''}: ${counts}`,
    caveatsOf(report).join(' '),
    ...section(baseline ? 'New' : 'Findings', problems, (problem) => problemRow(problem, reportUrl)),
    ...section('Fixed', baseline?.fixed ?? [], goneRow),
    `<sub>Run ${code(run.id, MAX_TEXT)}${against}. Later runs update this comment.</sub>`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

const headerOf = ({ body }: Comment) => parseHidden(HEADER.exec(body)?.[1] ?? '');

/** A time yet to come is a wrong clock's, and holds nothing up. */
function isAboutLaterRun(comment: Comment, { startedAt }: PullReport['run']): boolean {
  const at = Date.parse(String(headerOf(comment)?.at));
  return at > Date.parse(startedAt) && at <= Date.now();
}

export async function keepPullComment(
  tracker: Tracker,
  number: number,
  report: PullReport,
  apply: boolean,
): Promise<Pick<PullCommentResult, 'action' | 'url' | 'body'>> {
  const thread = { kind: 'pull', number } as const;
  const body = pullCommentOf(report);
  const isOurs = (comment: Comment) => headerOf(comment)?.site === keyOf(report.site);
  const ours = (await tracker.listComments(thread)).filter(isOurs);
  const isNew = (comment: Comment) => isOurs(comment) && ours.every(({ id }) => id !== comment.id);
  const create = async () => {
    const posted = apply ? await tracker.addComment(thread, body, isNew) : undefined;
    return { action: 'create', body, url: posted?.url } as const;
  };
  const old = ours.at(-1);
  if (!old) return create();

  const { url } = old;
  // The jobs of two pushes may end in either order.
  if (isAboutLaterRun(old, report.run)) return { action: 'outdated', body, url };
  // It may be another account's, or deleted by now.
  const edit = ({ id }: Comment, text: string) =>
    !apply || tracker.editComment(thread, id, text).catch(ignoring(403, 404));
  const isSame = old.body.replaceAll('\r', '').trim() === body;
  if (!isSame && !(await edit(old, body))) return create();

  // Two jobs at the same moment each post one, and the copy would show its run's findings for ever.
  const copies = ours.filter((one) => one !== old && one.author === old.author);
  for (const copy of copies) if (!isAboutLaterRun(copy, report.run)) await edit(copy, SUPERSEDED);
  return { action: isSame ? 'unchanged' : 'update', body, url };
}
