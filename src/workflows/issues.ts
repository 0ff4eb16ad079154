// `uxray issues`: one issue for each problem, and one comment on a pull request.
import { resolve } from 'node:path';
import { UserError } from '../core/errors.js';
import type { Progress } from '../core/evaluation.js';
import type { Candidate, PullCommentResult, SyncItem, SyncResult } from '../core/issue-sync.js';
import { SEVERITIES, type Severity } from '../core/severity.js';
import { quote } from '../core/text.js';
import { openTracker, type TrackerOptions } from '../tracker/connect.js';
import { keepPullComment } from '../tracker/sync/pull-comment.js';
import { syncSurvey } from '../tracker/sync/sync.js';
import { cropOf } from './issues/crop.js';
import { redacted } from './issues/foreign.js';
import { readOwnRun } from './issues/own-run.js';
import { namedSource, newestSource, readSource } from './issues/source.js';
import { locateRun } from './run/stored-result.js';

const DEFAULT_MAX_NEW = 25;
const MAX_REPORT_URL_LENGTH = 1000;

interface IssuesOptions
  extends Partial<Pick<TrackerOptions, 'tracker' | 'repo' | 'apiUrl' | 'cwd' | 'env' | 'sleep'>> {
  /** Where the run's folder, or its report.html, is published. */
  reportUrl?: string;
  /** A name for what was audited, in place of its host. */
  site?: string;
  /** Hears which run was chosen, each write, and each wait for a rate limit. */
  onProgress?: (progress: Progress) => void;
}

export interface SyncIssuesOptions extends IssuesOptions {
  /** Without it nothing is written. */
  apply?: boolean;
  /** The least severity that gets a new issue. The default is `high`. */
  minSeverity?: Severity | string;
  maxNew?: number | string;
  /** False keeps the crops from being uploaded to GitLab. */
  screenshots?: boolean;
  /** Gets the problems below `minSeverity`, and resolves with the fingerprints to file all the same. */
  pick?: (candidates: Candidate[]) => Promise<readonly string[]>;
}

export interface CommentOnPullOptions extends IssuesOptions {
  /** The number of the pull request or merge request. */
  pull: number | string;
  dryRun?: boolean;
}

const invalid = (flag: string, value: unknown, next: string): UserError =>
  new UserError('invalid-option', { message: `${flag} cannot be ${quote(String(value))}.`, next });

function wholeNumber(flag: string, value: number | string, least: number): number {
  if (/^\d{1,15}$/.test(String(value)) && Number(value) >= least) return Number(value);
  throw invalid(flag, value, `Give a whole number from ${least} up.`);
}

function severityOf(value: string): Severity {
  const severity = SEVERITIES.find((one) => one === value.toLowerCase());
  if (severity) return severity;
  throw invalid('--min-severity', value, 'Use critical, high, medium or low.');
}

/** The address is not repeated in the error: it may hold a password. */
function reportUrlOf(value: string | undefined): string | undefined {
  if (!value) return undefined;
  const url = URL.canParse(value) ? new URL(value) : undefined;
  const isFit = url && /^https?:$/.test(url.protocol) && !url.username && !url.password;
  if (isFit && url.href.length <= MAX_REPORT_URL_LENGTH) return url.href;
  throw new UserError('invalid-option', {
    message: `--report-url needs an http(s) address of at most ${MAX_REPORT_URL_LENGTH} characters, without a password.`,
    next: "Give the address at which the run's folder, or its report.html, is published.",
  });
}

function contextOf(options: IssuesOptions) {
  const { tracker, repo, apiUrl, sleep, env = process.env, onProgress } = options;
  const cwd = resolve(options.cwd ?? '.');
  const say = (text: string) => onProgress?.({ kind: 'status', text });
  return {
    cwd,
    say,
    site: options.site || undefined,
    reportUrl: reportUrlOf(options.reportUrl),
    connect: () => openTracker({ tracker, repo, apiUrl, cwd, env, sleep, onWait: say }),
  };
}

const describeWrite = ({ action, status, issue, fingerprint }: SyncItem): string =>
  `${action} ${issue ? `#${issue.number}` : fingerprint}${status === 'failed' ? ' failed' : ''}`;

/**
 * Reconciles a run's problems with the tracker's issues. `run` is a folder, an id, or a findings file, signal
 * report or scores.json; the default is the newest. A write that fails is reported in its item, and not thrown.
 */
export async function syncIssues(run?: string, options: SyncIssuesOptions = {}): Promise<SyncResult> {
  const { apply = false, screenshots = true, pick } = options;
  const { cwd, site, reportUrl, say, connect } = contextOf(options);
  const minSeverity = severityOf(options.minSeverity ?? 'high');
  const maxNew = wholeNumber('--max-new', options.maxNew ?? DEFAULT_MAX_NEW, 0);

  const path = run === undefined ? await newestSource(cwd) : await namedSource(run, cwd);
  if (run === undefined) say(`Reading the newest run: ${path}`);
  const { source, survey } = await readSource(path, { cwd, site });
  const tracker = await connect();
  const warnings = new Set<string>();
  const items = await syncSurvey(tracker, redacted(survey), {
    apply,
    minSeverity,
    maxNew,
    reportUrl,
    pick,
    cropOf: screenshots ? cropOf : undefined,
    onWrite: (item) => say(describeWrite(item)),
    warn: (text) => warnings.add(text),
  });
  const { kind, repo } = tracker;
  return {
    tracker: kind,
    repo,
    source,
    path,
    runId: survey.runId,
    applied: apply,
    items,
    warnings: [...warnings],
  };
}

/** Posts, or updates in place, the comment with a run's new and fixed findings. The default is the newest run. */
export async function commentOnPull(
  run: string | undefined,
  options: CommentOnPullOptions,
): Promise<PullCommentResult> {
  const { cwd, site, reportUrl, say, connect } = contextOf(options);
  const pull = wholeNumber('--pr', options.pull, 1);
  const dir = await locateRun(cwd, run);
  if (run === undefined) say(`Reading the newest run: ${dir}`);
  const { result, survey } = await readOwnRun(dir, { cwd, site });
  const known = new Set(
    result.findings.flatMap(({ status, fingerprint }) => (status === 'known' ? fingerprint : [])),
  );
  const problems = survey.problems.filter(({ fingerprint }) => !known.has(fingerprint));

  const tracker = await connect();
  const applied = !options.dryRun;
  const report = { run: result.run, baseline: result.baseline, problems, site, reportUrl };
  const kept = await keepPullComment(tracker, pull, report, applied);
  return { tracker: tracker.kind, repo: tracker.repo, pull, runId: survey.runId, applied, ...kept };
}
