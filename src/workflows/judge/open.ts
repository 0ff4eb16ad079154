import { join } from 'node:path';
import type { Judge } from '../../core/judge.js';
import { writeAtomic } from '../../io/write.js';
import type { WriteFile } from '../../judge/folder.js';
import { type JudgeOptions, type JudgeSettings, openJudge as open } from '../../judge/open.js';
import { writeRunFile } from '../../store/evidence.js';
import { hasLedger } from '../../store/ledger.js';

export { checkJudge } from '../../judge/open.js';

/** In a run of ours, files are entered in its ledger, so that the next run in that folder replaces them. */
export function writerFor(dir: string): WriteFile {
  return async (path, data) =>
    (await hasLedger(dir)) ? writeRunFile(dir, path, data) : writeAtomic(join(dir, path), data);
}

/** The `openJudge` for workflows. `dir` may be a run of ours or any other folder. */
export function openJudge(settings: JudgeSettings, options: JudgeOptions): Promise<Judge | undefined> {
  return open(settings, { write: writerFor(options.dir), ...options });
}
