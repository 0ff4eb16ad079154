import type { FindingRecord, FindingsHeader } from '../core/finding.js';
import { toJsonLines } from './json.js';
import { readText } from './read.js';
import { writeAtomic } from './write.js';

type Summary = Pick<FindingsHeader, 'rubric_version' | 'run_id' | 'checks_applied' | 'collisions'>;

/** Writes sorted findings under their header. When only the time would change, the old time stays. */
export async function writeFindingsFile(
  path: string,
  { rubric_version, run_id, checks_applied, collisions }: Summary,
  findings: readonly FindingRecord[],
): Promise<void> {
  const render = (evaluated_at: string) => {
    const findings_count = findings.length;
    const header = {
      _meta: true,
      rubric_version,
      run_id,
      evaluated_at,
      checks_applied,
      findings_count,
      collisions,
    };
    return toJsonLines([header, ...findings]);
  };
  const old = await readText(path, Number.POSITIVE_INFINITY).catch(() => '');
  const oldTime = old.match(/^[^\n]*?"evaluated_at":"([\dTZ:.-]+)"/)?.[1];
  const unchanged = oldTime !== undefined && render(oldTime) === old;
  await writeAtomic(path, render(unchanged ? oldTime : new Date().toISOString()));
}
