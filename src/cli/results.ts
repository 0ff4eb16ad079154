// How the commands that end in findings print them.

import type { Command } from 'commander';
import type { AuditResult, Progress } from '../core/evaluation.js';
import type { Severity } from '../core/severity.js';
import { print, statusOf, tell } from './output.js';

export interface ResultFlags {
  json?: boolean;
  verbose?: boolean;
}

export function addResultFlags(command: Command): Command {
  return command
    .option('--verbose', 'list every finding, not the first few of each rule')
    .option('--json', 'print one JSON document');
}

export async function showProgress<T>(
  work: (onProgress: (progress: Progress) => void) => Promise<T>,
): Promise<T> {
  const { withProgress } = await import('../report/progress.js');
  return withProgress(process.stderr, work);
}

/** For output in another tool's format, which has no line for the gate. */
export async function tellGate({
  findings,
  gate,
}: { findings: readonly { severity: Severity }[] } & Pick<AuditResult, 'gate'>): Promise<void> {
  if (!gate?.tripped) return;
  const { describeGate } = await import('../report/audit.js');
  tell(`The gate was ${describeGate(findings, gate)}.`);
}

/** Prints the result and sets the exit status. */
export async function showResult(result: AuditResult, { json, verbose }: ResultFlags): Promise<void> {
  if (json) {
    const { auditJsonParts } = await import('../report/json.js');
    for (const part of auditJsonParts(result)) process.stdout.write(part);
  } else {
    const { renderAudit } = await import('../report/audit.js');
    const { terminalOf } = await import('../report/terminal.js');
    print(renderAudit(result, terminalOf(process.stdout), { verbose }));
  }
  const { lacksPages } = await import('../core/run.js');
  const { steps, shard } = result.run;
  // With more shards than pages, some have nothing to do.
  const isIdle = shard !== undefined && steps.length === 0;
  const failed = !isIdle && (result.verdict === 'BLOCKED' || lacksPages(result.run));
  process.exitCode = statusOf({ failed, gate: result.gate });
}
