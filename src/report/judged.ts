// What the judge did in an audit, beyond the findings.
import type { JudgeSummary } from '../core/judge.js';
import { DROP_REASONS, type DropReason, type Judgement } from '../core/judged.js';
import { plural } from '../core/text.js';
import { writeJudge } from './judge.js';
import type { Writer } from './terminal.js';

const DROPPED_AS: Record<DropReason, string> = {
  outside: 'outside the picture',
  blank: 'at blank pixels',
  masked: 'at a mask',
  contradicted: 'against a measurement',
  misquoted: 'quoting text that is not there',
  repeated: 'already reported',
};

export function writeJudgement(out: Writer, judgement: Judgement): void {
  const { dropped, settled } = judgement;
  const reasons = DROP_REASONS.filter((reason) => dropped[reason] > 0);
  const total = reasons.reduce((sum, reason) => sum + dropped[reason], 0);
  const count = (wanted: string) => settled.filter(({ answer }) => answer === wanted).length;
  out.gap();
  if (total > 0) {
    const why = reasons.map((reason) => `${dropped[reason]} ${DROPPED_AS[reason]}`).join(', ');
    out.field('Dropped', `${plural(total, 'claim')} of the model: ${why}`);
  }
  if (settled.length > 0) {
    const answers = `${count('fail')} fail, ${count('pass')} pass, ${count('cannot_tell')} cannot tell`;
    out.field('Asked', `${plural(settled.length, 'undecided case')}: ${answers}`);
  }
  writeJudge(out, judgement);
}

export function judgeDocument({ provider, models, folder, usage, open, failures }: JudgeSummary) {
  const { calls, inputTokens, outputTokens, reused } = usage;
  return {
    provider,
    models,
    folder,
    usage: { calls, input_tokens: inputTokens, output_tokens: outputTokens, reused },
    open,
    failures,
  };
}

export const judgementDocument = (judgement: Judgement | undefined) =>
  judgement ? { ...judgeDocument(judgement), dropped: judgement.dropped, settled: judgement.settled } : null;
