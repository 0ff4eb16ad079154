// The project's own word on whether its simulator and build can be trusted.
import { z } from 'zod';
import { gistOf, type Host, runProgram } from './programs.js';
import { readReply } from './replies.js';
import { UnhealthyError } from './unhealthy.js';

const TASK = 'the health check';
/** Such a check also reports things that do not change a screen, such as uncommitted files. */
const ABOUT_SIMULATOR_OR_BUILD = /simulat|simctl|device|runtime|boot|build|xcode|compil|crash|launch/i;

const stateSchema = z.object({ clean: z.boolean(), dirty_reasons: z.array(z.string()).default([]) });

export async function checkHealth(command: readonly string[], seconds: number, host: Host): Promise<void> {
  const ifMissing = 'Give ios.healthCheck as a list of the program and its arguments, or leave it out.';
  const { ok, stdout, stderr } = await runProgram({ command, task: TASK, seconds, ifMissing }, host);
  if (!ok && !stdout.includes('"clean"')) throw new UnhealthyError(`${TASK} failed: ${gistOf(stderr)}`);

  const { clean, dirty_reasons: reasons } = readReply(stdout, stateSchema, TASK);
  if (clean) return;
  const causes = reasons.filter((reason) => ABOUT_SIMULATOR_OR_BUILD.test(reason));
  if (causes.length > 0 || reasons.length === 0) {
    throw new UnhealthyError(`${TASK} is not clean: ${causes.join('; ') || 'no reason given'}`);
  }
  host.onProgress?.(
    `Going on, since the health check blames neither simulator nor build: ${reasons.join('; ')}`,
  );
}
