// Which commit and epic a verdict is about. Both are optional.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import type { Environment } from '../../config/input.js';
import type { Sheet } from '../../core/criteria.js';
import { UserError } from '../../core/errors.js';
import { quote } from '../../core/text.js';

const GIT_TIMEOUT_MS = 10_000;

function firstSet(env: Environment, ...names: string[]): { name: string; value: string } | undefined {
  return names.map((name) => ({ name, value: env[name]?.trim() ?? '' })).find(({ value }) => value);
}

async function commitOf(env: Environment, cwd: string): Promise<string | undefined> {
  const named = firstSet(env, 'UXRAY_COMMIT_SHA', 'DRIFT_COMMIT_SHA')?.value ?? 'HEAD';
  if (named !== 'HEAD') return named;
  return promisify(execFile)('git', ['rev-parse', '--short', '--verify', 'HEAD'], {
    cwd,
    timeout: GIT_TIMEOUT_MS,
  })
    .then(({ stdout }) => stdout.trim())
    .catch(() => undefined);
}

function epicOf(env: Environment): number | undefined {
  const epic = firstSet(env, 'UXRAY_EPIC_ISSUE', 'DRIFT_EPIC_ISSUE');
  if (!epic) return undefined;
  if (/^#?\d{1,15}$/.test(epic.value)) return Number(epic.value.replace('#', ''));
  throw new UserError('invalid-epic', {
    message: `${epic.name} is ${quote(epic.value)}, which is not an issue's number.`,
    next: 'Give a number, such as 41, or unset it.',
  });
}

export async function subjectOf(env: Environment, cwd: string): Promise<Pick<Sheet, 'commit' | 'epic'>> {
  return { commit: await commitOf(env, cwd), epic: epicOf(env) };
}
