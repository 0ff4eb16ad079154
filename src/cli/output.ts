/** Results go to stdout. */
export function print(text: string): void {
  process.stdout.write(text.endsWith('\n') ? text : `${text}\n`);
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value, null, 2));
}

/** Assign one to `process.exitCode`: `process.exit` would cut output that a pipe has not yet taken. */
export const STATUS = { done: 0, failed: 1, gateTripped: 2 } as const;
