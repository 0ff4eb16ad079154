// Whatever went wrong becomes one message with a next step.
import { inspect } from 'node:util';
import type { CommanderError } from 'commander';
import { BASELINE_NOT_FOUND, messageOf, UserError } from '../core/errors.js';
import { printJson, STATUS, tell } from './output.js';

/** `help` is the command line that would explain, such as `uxray audit --help`. */
export function usageError(error: CommanderError, help: string): UserError {
  // What follows the `=` of a mistyped flag may be a secret.
  const problem = messageOf(error)
    .replace(/^error: /, '')
    .replace(/^(unknown option '[^=]*)=.*/, "$1'")
    .replace(/^option ('.*') argument missing/, 'option $1 needs a value');
  const guess = error.message.match(/\n\((Did you mean .*)\)$/)?.[1];
  const address = problem.match(/^unknown command '(.*[.:/].*)'$/)?.[1];
  return new UserError('usage', {
    message: `${problem.charAt(0).toUpperCase()}${problem.slice(1).replace(/\.?$/, '.')}`,
    next: address ? 'To audit a page, put "audit" before its address.' : (guess ?? `See "${help}".`),
  });
}

function explained(error: unknown): UserError {
  if (error instanceof UserError) return error;
  return new UserError('unexpected', {
    message: 'uxray stopped on an unexpected error.',
    reason: messageOf(error),
    next: 'Run again with UXRAY_DEBUG=1 to see the stack trace, and report it as a bug.',
  });
}

export function reportFailure(error: unknown, { json }: { json: boolean }): void {
  const { code, message, reason, next } = explained(error);
  const details = [reason, `Next: ${next}`].filter(Boolean).join('\n');
  // The signal format fixes this error's lines and status.
  const isFixed = code === BASELINE_NOT_FOUND;
  tell(isFixed ? [message, reason, next].join('\n') : `Error: ${message}\n${details.replace(/^/gm, '  ')}`);
  if (/^(1|true)$/i.test(process.env.UXRAY_DEBUG ?? '')) tell(inspect(error));
  if (json) printJson({ error: { code, message, reason: reason ?? null, next } });
  process.exitCode = isFixed ? STATUS.noBaselineImage : STATUS.failed;
}
