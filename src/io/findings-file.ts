import type { FindingRecord, FindingsHeader } from '../core/finding.js';
import { toJsonLines } from './json.js';
import { readBytes } from './read.js';
import { writeAtomic } from './write.js';

type Summary = Pick<FindingsHeader, 'rubric_version' | 'run_id' | 'checks_applied' | 'collisions'>;

/** Writes sorted findings under their header. When only the time would change, the old time stays. */
export async function writeFindingsFile(
  path: string,
  { rubric_version, run_id, checks_applied, collisions }: Summary,
  findings: readonly FindingRecord[],
): Promise<void> {
  // As bytes, since the lines of a large site can be longer together than a string may be.
  const lines = Buffer.concat(findings.map((finding) => Buffer.from(toJsonLines([finding]))));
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
    return Buffer.concat([Buffer.from(toJsonLines([header])), lines]);
  };
  const old = Buffer.from(await readBytes(path, Number.POSITIVE_INFINITY).catch(() => new Uint8Array()));
  const oldTime = old.toString('utf8', 0, old.indexOf('\n')).match(/"evaluated_at":"([\dTZ:.-]+)"/)?.[1];
  const unchanged = oldTime !== undefined && render(oldTime).equals(old);
  await writeAtomic(path, render(unchanged ? oldTime : new Date().toISOString()));
}
