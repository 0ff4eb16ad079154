import { join } from 'node:path';
import { groupBy } from '../core/collections.js';
import type { JudgeSummary, OpenQuestion } from '../core/judge.js';
import { plural } from '../core/text.js';
import { shortPath, type Writer } from './terminal.js';

const MAX_OPEN_SHOWN = 10;
const MAX_PURPOSES_SHOWN = 3;

function describeUsage({ provider, usage }: JudgeSummary): string[] {
  const { calls, inputTokens, outputTokens, reused } = usage;
  return [
    provider === 'agent' ? '' : plural(calls, 'call'),
    calls ? `${inputTokens} tokens in, ${outputTokens} out` : '',
    reused ? plural(reused, 'stored answer') : '',
  ].filter(Boolean);
}

export function writeOpenQuestions(
  out: Writer,
  folder: string,
  open: readonly OpenQuestion[],
  max = open.length,
): void {
  if (open.length === 0) return;
  const path = (name = '') => shortPath(join(folder, name), out.terminal.cwd);
  out.heading(plural(open.length, 'open question'), ['bold', 'yellow']);
  for (const { id, purpose, problem } of open.slice(0, max)) {
    out.line(2, [purpose], ['dim', `${id}  `]);
    if (problem) out.line(4, [['red', problem]]);
  }
  if (open.length > max) out.line(2, [['dim', `and ${open.length - max} more`]]);
  out.line(0, [
    `Have your coding agent follow ${path('README.md')}, which ends in: uxray judge apply ${path()}`,
  ]);
}

/** Who judged and at what cost, what failed, and what is still open. */
export function writeJudge(out: Writer, summary: JudgeSummary): void {
  const { provider, models, failures, folder, open } = summary;
  const named = models.filter((model) => model !== provider);
  const who = named.length > 0 ? `${provider} (${named.join(', ')})` : provider;
  out.field('Judge', [who, ...describeUsage(summary)].join(', '));
  for (const [reason, group] of groupBy(failures, (failure) => failure.reason)) {
    const purposes = group.slice(0, MAX_PURPOSES_SHOWN).map(({ purpose }) => purpose);
    const more = group.length > purposes.length ? ` and ${group.length - purposes.length} more` : '';
    out.line(2, [['yellow', `Not judged: ${purposes.join(', ')}${more}. `], reason]);
  }
  writeOpenQuestions(out, folder, open, MAX_OPEN_SHOWN);
}
