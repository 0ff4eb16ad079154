import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { text } from 'node:stream/consumers';
import type { FindingRecord, FindingsHeader } from '../core/finding.js';
import { toJsonParts } from './json.js';
import { kindOfPath } from './read.js';
import { type Parts, writeInParts } from './write.js';

type Summary = Pick<FindingsHeader, 'rubric_version' | 'run_id' | 'checks_applied' | 'collisions'>;

const MAX_HEADER_BYTES = 4096;

async function digestOf(parts: Parts): Promise<string> {
  const hash = createHash('sha256');
  for await (const part of parts) hash.update(part);
  return hash.digest('hex');
}

/** The time in the file's header, if `render` would write that very file again. */
async function standingTime(path: string, render: (time: string) => Parts): Promise<string | undefined> {
  if ((await kindOfPath(path)) !== 'file') return undefined;
  const start = await text(createReadStream(path, { end: MAX_HEADER_BYTES }));
  const time = start.match(/"evaluated_at":"([\dTZ:.-]+)"/)?.[1];
  const isSame = time && (await digestOf(render(time))) === (await digestOf(createReadStream(path)));
  return isSame ? time : undefined;
}

/** Writes sorted findings under their header. When only the time would change, the old time stays. */
export async function writeFindingsFile(
  path: string,
  { rubric_version, run_id, checks_applied, collisions }: Summary,
  findings: readonly FindingRecord[],
): Promise<void> {
  function* render(evaluated_at: string) {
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
    for (const line of [header, ...findings]) yield* toJsonParts(line, 0);
  }
  const time = await standingTime(path, render).catch(() => undefined);
  await writeInParts(path, render(time ?? new Date().toISOString()));
}
