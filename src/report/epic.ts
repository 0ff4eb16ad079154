// What a verdict wrote on its epic's tracker, or would write.
import type { EpicOutcome, EpicWrite } from '../core/epic.js';

const VERBS: Record<EpicWrite['action'], { planned: string; applied: string }> = {
  comment: { planned: 'Would comment on', applied: 'Commented on' },
  'edit-comment': { planned: 'Would update the verdict on', applied: 'Updated the verdict on' },
  'create-issue': { planned: 'Would file', applied: 'Filed' },
  'link-sub-issue': { planned: 'Would link as a sub-issue:', applied: 'Linked as a sub-issue:' },
};

function linesOf({ action, issue, title, labels, body, url }: EpicWrite, applied: boolean): string[] {
  const verb = VERBS[action][applied ? 'applied' : 'planned'];
  const head = [verb, issue && `#${issue}`, title, url].filter(Boolean).join(' ');
  if (applied) return [head];
  const details = [...(labels ? [`Labels: ${labels.join(', ')}`] : []), ...(body?.split('\n') ?? [])];
  return [head, ...details.map((line) => line && `    ${line}`)];
}

export function renderEpicOutcome({ repo, number, applied, writes, reused }: EpicOutcome): string {
  const lines = [
    ...writes.flatMap((write) => linesOf(write, applied)),
    ...reused.map((issue) => `Already filed: #${issue}`),
  ];
  if (writes.length === 0)
    lines.push(`${repo}#${number} has this commit's verdict. There is nothing to write.`);
  else if (!applied) lines.push(`Nothing was written. Add --apply to write this to ${repo}.`);
  return lines.join('\n');
}
