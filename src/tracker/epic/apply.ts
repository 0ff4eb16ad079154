// Carries a plan out, or only lists it. The order of writes lets the next run complete one that was cut short.
import type { EpicWrite } from '../../core/epic.js';
import { ignoring } from '../http-failure.js';
import type { Issue, Thread, Tracker } from '../tracker.js';
import type { Plan, Task } from './plan.js';
import { announces, filedComment, LABELS, type Occasion } from './wording.js';

function listTask({ issue, existing, needsComment }: Task, occasion: Occasion): EpicWrite[] {
  const writes: EpicWrite[] = existing ? [] : [{ action: 'create-issue', ...issue }];
  const body = filedComment(existing?.number ?? '<new>', occasion);
  return needsComment ? [...writes, { action: 'comment', issue: occasion.epic, body }] : writes;
}

export function listPlan({ planning, verdict, refinements }: Plan, occasion: Occasion): EpicWrite[] {
  const action = verdict?.replaces ? 'edit-comment' : 'comment';
  return [
    ...(planning ? listTask(planning, occasion) : []),
    ...(verdict ? [{ action, issue: occasion.epic, body: verdict.body } as const] : []),
    ...refinements.flatMap((task) => listTask(task, occasion)),
  ];
}

export async function applyPlan(
  plan: Plan,
  occasion: Occasion,
  epic: Issue,
  tracker: Tracker,
): Promise<EpicWrite[]> {
  const thread: Thread = { kind: 'issue', number: epic.number };
  const writes: EpicWrite[] = [];

  async function comment(body: string, isIt: (text: string) => boolean): Promise<void> {
    const { url } = await tracker.addComment(thread, body, (other) => isIt(other.body));
    writes.push({ action: 'comment', issue: epic.number, body, url });
  }

  async function postVerdict({ body, replaces }: NonNullable<Plan['verdict']>): Promise<void> {
    // The earlier one may be another account's, or deleted by now.
    const edited =
      replaces && (await tracker.editComment(thread, replaces.id, body).catch(ignoring(403, 404)));
    if (edited) writes.push({ action: 'edit-comment', issue: epic.number, body, url: edited.url });
    else await comment(body, (text) => text.trim() === body);
  }

  async function finish({ issue, isIt, existing, needsLink, needsComment }: Task): Promise<void> {
    const filed = existing ?? (await tracker.createIssue(issue, isIt));
    if (!existing) writes.push({ action: 'create-issue', issue: filed.number, ...issue, url: filed.url });
    if (needsLink && (await tracker.addSubIssue(epic, filed)))
      writes.push({ action: 'link-sub-issue', issue: filed.number });
    if (needsComment)
      await comment(filedComment(filed.number, occasion), (text) => announces(text, filed.number));
  }

  const { planning, verdict, refinements } = plan;
  if ([planning, ...refinements].some((task) => task && !task.existing)) await tracker.ensureLabels(LABELS);
  if (planning) await finish(planning);
  if (verdict) await postVerdict(verdict);
  for (const task of refinements) await finish(task);
  return writes;
}
