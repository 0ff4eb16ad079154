// A model's words for the changes that were measured between two image files.

import { resolveSettings } from '../../config/resolve.js';
import type { Environment } from '../../core/environment.js';
import type { Wording } from '../../core/image-change.js';
import type { Judge, JudgeSummary, Rerun } from '../../core/judge.js';
import { readDiffReply } from '../../formats/signals/diff-reply.js';
import { readBytes } from '../../io/read.js';
import { askAboutChanges, type ChangesQuestion, MAX_CHANGES_ASKED } from '../../judge/changes.js';
import type { JudgeOptions, JudgeSettings } from '../../judge/open.js';
import { openJudge } from '../judge/open.js';

/** Only when one is set: the same files may hold other pictures by now, so a stored job is not replayed. */
export const openWordingJudge = async (settings: JudgeSettings | undefined, options: JudgeOptions) =>
  settings?.judge && openJudge(settings, options);

/** For output that has no room for the judge's summary. */
export function gapsOf(summary: JudgeSummary | undefined): string[] {
  if (!summary) return [];
  const { open, failures, folder } = summary;
  return [
    ...failures.map(({ purpose, reason }) => `The model did not word ${purpose}. ${reason}`),
    ...open.map(({ purpose }) => `The wording of ${purpose} waits for your coding agent, in ${folder}.`),
  ];
}

/** The arguments of a comparison that `judge apply` runs again. */
export async function comparisonOf({
  before,
  after,
  out,
  promotedOnly,
  ...rerun
}: Rerun & { cwd: string; env: Environment }) {
  const { settings } = await resolveSettings({ ...rerun, headers: false });
  const options = {
    cwd: rerun.cwd,
    env: rerun.env,
    floor: settings.noiseFloor,
    judging: settings,
    out: typeof out === 'string' ? out : undefined,
    promotedOnly: promotedOnly === true,
  };
  return [String(before), String(after), options] as const;
}

/** Where nothing was measured, nothing is asked. `warn` hears why changes keep their measured words. */
export async function wordChanges(
  judge: Judge | undefined,
  files: { before: string; after: string },
  question: Omit<ChangesQuestion, 'before' | 'after'>,
  warn: (warning: string) => void,
): Promise<Wording[]> {
  if (!judge || question.changes.length === 0) return [];
  const [before, after] = [await readBytes(files.before), await readBytes(files.after)];
  const judged = await askAboutChanges(judge, { ...question, before, after });
  // The judge's own summary tells of open questions and failures.
  if (judged.status !== 'answered') return [];
  const { bullets, warning } = readDiffReply(
    judged.answer.reply,
    Math.min(question.changes.length, MAX_CHANGES_ASKED),
  );
  if (warning) warn(warning);
  return bullets.map((bullet) => ({ ...bullet, model: judged.model }));
}
