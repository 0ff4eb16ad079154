// The tracker's side of a verification: find the epic, and leave the verdict on it.

import { join } from 'node:path';
import type { VisualVerdict } from '../../core/criteria.js';
import type { Environment } from '../../core/environment.js';
import type { EpicOutcome } from '../../core/epic.js';
import { UserError } from '../../core/errors.js';
import type { Progress } from '../../core/evaluation.js';
import { readVerdict } from '../../formats/criteria/verdict.js';
import { outputOf } from '../../io/program.js';
import { renderVerdict } from '../../report/verdict.js';
import { openTracker } from '../../tracker/connect.js';
import { applyPlan, listPlan } from '../../tracker/epic/apply.js';
import { epicHolding } from '../../tracker/epic/find.js';
import { NO_COMMIT, planFor } from '../../tracker/epic/plan.js';
import type { Gap } from '../../tracker/epic/wording.js';
import type { Issue, Tracker } from '../../tracker/tracker.js';
import { VERDICT_FILE } from './files.js';
import { firstSet, issueNumberOf } from './subject.js';

export interface EpicOptions {
  /** The number of the issue that holds the criteria. The default comes from the environment. */
  epic?: number | string;
  /** Write to the tracker. Otherwise the writes are only listed. */
  apply?: boolean;
  /** `github` or `gitlab`. The default is the git remote's, as for `repo` and `apiUrl`. */
  tracker?: string;
  repo?: string;
  apiUrl?: string;
  /** What a refinement says to run. The default is this verification, as a command. */
  verifyCommand?: string;
}

type Request = EpicOptions & { cwd: string; env: Environment; onProgress?: (progress: Progress) => void };

const trackerFor = (request: Request): Promise<Tracker> =>
  openTracker({
    ...request,
    onWait: (text) => request.onProgress?.({ kind: 'status', text, lasting: true }),
  });

interface Found {
  tracker: Tracker;
  epic: Issue;
}

interface Outcome {
  verdict: VisualVerdict;
  command: string;
  commit?: string;
  gap?: Gap;
  runDir?: string;
}

const SPRINT_SCRIPT = 'scripts/sprint-service.sh';
const FILED_REASON = 'missing visual_criteria — filed refinement';
/** Of a comment's size, for the fence and the hidden record. */
const COMMENT_RESERVE = 2000;

async function epicByScript(claimed: number, { cwd, env }: Request): Promise<number | undefined> {
  const printed = await outputOf(join(cwd, SPRINT_SCRIPT), ['epic', String(claimed)], cwd, env);
  return Number(printed.match(/^epic_number=(\d{1,15})\s*$/m)?.[1]) || undefined;
}

export async function locateEpic(
  named: number | undefined,
  request: Request,
): Promise<Found | { why: string }> {
  const claim =
    named === undefined ? firstSet(request.env, 'UXRAY_LAST_CLAIMED', 'DRIFT_LAST_CLAIMED') : undefined;
  const claimed = claim && issueNumberOf(claim);
  const number = claimed === undefined ? named : await epicByScript(claimed, request);
  if (number !== undefined) {
    const tracker = await trackerFor(request);
    const epic = await tracker.getIssue(number);
    return epic ? { tracker, epic } : { why: `${tracker.repo} has no issue #${number}.` };
  }
  if (claimed === undefined) return { why: 'No epic is named. Give --epic N, or --criteria FILE.' };
  const tracker = await trackerFor(request);
  const epic = epicHolding(await tracker.listIssues(), claimed);
  return epic
    ? { tracker, epic }
    : { why: `No open epic of ${tracker.repo} has #${claimed} in its <subtasks>.` };
}

/** Findings are left out until it fits. */
function postedXml(verdict: VisualVerdict, max: number): string {
  let xml = renderVerdict(verdict, { brief: true });
  if (verdict.decision === 'N/A') return xml;
  for (let kept = verdict.findings.length; xml.length > max && kept > 0; ) {
    kept = Math.floor(kept / 2);
    const note = `Only ${kept} of ${verdict.findings.length} findings fit in a comment.`;
    const findings = verdict.findings.slice(0, kept);
    xml = renderVerdict({ ...verdict, findings, reasoning: [...verdict.reasoning, note] }, { brief: true });
  }
  return xml;
}

async function report({ tracker, epic }: Found, outcome: Outcome, applied: boolean) {
  const { gap, command } = outcome;
  const verdict: VisualVerdict =
    gap?.need === 'add' ? { decision: 'N/A', reason: FILED_REASON } : outcome.verdict;
  // It comes from the environment, and goes into Markdown as it is.
  const commit = outcome.commit?.replace(/[^a-z\d.]+/gi, '-') ?? NO_COMMIT;
  const occasion = { epic: epic.number, commit };
  // Read now and not before the capture, during which another run may have written.
  const comments = await tracker.listComments({ kind: 'issue', number: epic.number });
  const seen = {
    issues: gap || verdict.decision === 'REJECT' ? await tracker.listIssues() : [],
    comments: comments.map((comment) => ({ ...comment, verdict: readVerdict(comment.body) })),
  };
  const xml = postedXml(verdict, tracker.limits.body - COMMENT_RESERVE);
  const plan = planFor({ ...occasion, verdict, xml, command, gap }, seen);
  const writes = applied ? await applyPlan(plan, occasion, epic, tracker) : listPlan(plan, occasion);
  const reused = [plan.planning, ...plan.refinements].flatMap((task) => task?.existing?.number ?? []);
  return {
    // The reason says "filed" only when that is so.
    verdict: applied || plan.planning?.existing ? verdict : outcome.verdict,
    epic: { repo: tracker.repo, number: epic.number, url: epic.url, applied, writes, reused },
  };
}

export function reportToEpic(
  found: Found,
  outcome: Outcome,
  { apply = false }: Request,
): Promise<{ verdict: VisualVerdict; epic: EpicOutcome }> {
  return report(found, outcome, apply).catch((cause) => {
    if (!(cause instanceof UserError && outcome.runDir)) throw cause;
    const kept = `The verdict, ${outcome.verdict.decision}, is in ${join(outcome.runDir, VERDICT_FILE)}.`;
    const { code, message, reason, next } = cause;
    throw new UserError(code, { message, reason, next: `${next} ${kept}`, cause });
  });
}
