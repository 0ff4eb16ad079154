import type { Progress } from '../core/evaluation.js';
import { plain, plainLines } from '../report/plain.js';

const endLine = (text: string): string => (text.endsWith('\n') ? text : `${text}\n`);

/** Results go to stdout. */
export function print(text: string): void {
  process.stdout.write(endLine(text));
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value, null, 2));
}

/** Everything that is no result goes to stderr. */
export function tell(text: string): void {
  process.stderr.write(endLine(plainLines(text)));
}

export function warn(warnings: readonly string[]): void {
  for (const warning of warnings) tell(`Warning: ${plain(warning)}`);
}

/** The `onProgress` of a command that opens no pages. Its few lines stay on the screen. */
export function tellStatus(progress: Progress): void {
  if (progress.kind === 'status') tell(progress.text);
}

/** Assign one to `process.exitCode`: `process.exit` would cut output that a pipe has not yet taken. */
export const STATUS = { done: 0, failed: 1, gateTripped: 2, noBaselineImage: 3 } as const;

export function statusOf({ failed, gate }: { failed: boolean; gate?: { tripped: boolean } }): number {
  if (failed) return STATUS.failed;
  return gate?.tripped ? STATUS.gateTripped : STATUS.done;
}
