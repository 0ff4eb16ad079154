// The end of a verification, which needs the run's files alone: the judge is heard and the verdict written.

import { join } from 'node:path';
import {
  type Look,
  type Opinion,
  SHEET_VERSION,
  sheetSchema,
  type VisualVerdict,
} from '../../core/criteria.js';
import type { Environment } from '../../core/environment.js';
import { UserError } from '../../core/errors.js';
import type { JudgeSummary } from '../../core/judge.js';
import { settingsSchema } from '../../core/settings.js';
import { readBytes } from '../../io/read.js';
import { judgeLook } from '../../judge/criteria.js';
import type { JudgeSettings } from '../../judge/open.js';
import { renderVerdict } from '../../report/verdict.js';
import { writeRunFile } from '../../store/evidence.js';
import { readStoredJson } from '../../store/stored-file.js';
import { openJudge } from '../judge/open.js';
import { mapPool } from '../pool.js';
import { writeHtmlReport } from '../report/html.js';
import { awaitsJudge, decide } from './decide.js';
import { SHEET_FILE, VERDICT_FILE } from './files.js';

/** Each holds a decoded screenshot in memory. */
const LOOKS_AT_ONCE = 4;

interface Host {
  cwd: string;
  env: Environment;
}

export interface Graded {
  verdict: VisualVerdict;
  /** Present when a judge was asked. */
  judge?: JudgeSummary;
}

/** The report is written again, since the capture's own came before there was a verdict. */
export async function writeVerdict(runDir: string, verdict: VisualVerdict): Promise<void> {
  await writeRunFile(runDir, VERDICT_FILE, renderVerdict(verdict));
  await writeHtmlReport(runDir);
}

export async function gradeRun(runDir: string, settings: JudgeSettings, { cwd, env }: Host): Promise<Graded> {
  const sheet = await readStoredJson(runDir, SHEET_FILE, sheetSchema, SHEET_VERSION);
  const items = sheet.criteria
    .filter(awaitsJudge)
    .flatMap((criterion) => criterion.looks.map((look) => ({ criterion, look })));
  const opinions = new Map<Look, Opinion>();
  const open = () =>
    openJudge(settings, { dir: runDir, cwd, env, rerun: { command: 'verify' } }).catch((error) => {
      if (!(error instanceof UserError)) throw error;
      // A model that cannot be reached is N/A, and costs nothing that was measured.
      for (const { look } of items)
        opinions.set(look, { why: `was not judged. ${error.message} ${error.next}` });
      return undefined;
    });
  const judge = items.length > 0 ? await open() : undefined;

  await mapPool(items, LOOKS_AT_ONCE, async ({ criterion, look }) => {
    if (!judge || !look.picture) return;
    const png = await readBytes(join(runDir, look.picture.path), Number.POSITIVE_INFINITY);
    opinions.set(look, await judgeLook(judge, criterion, look, png));
  });
  const summary = await judge?.close();
  const verdict = decide(sheet, opinions);
  await writeVerdict(runDir, verdict);
  return { verdict, judge: summary };
}

/** For `uxray judge apply`. */
export const regrade = (runDir: string, host: Host): Promise<Graded> =>
  gradeRun(runDir, settingsSchema.parse({ judge: 'agent' }), host);
