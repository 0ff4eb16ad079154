// Which commit and epic a verdict is about. Both are optional.

import type { Sheet } from '../../core/criteria.js';
import type { Environment } from '../../core/environment.js';
import { UserError } from '../../core/errors.js';
import { quote } from '../../core/text.js';
import { outputOf } from '../../io/program.js';

export type Subject = Pick<Sheet, 'commit' | 'epic'>;

export interface Named {
  /** Of the flag or the variable. */
  name: string;
  value: string;
}

export function firstSet(env: Environment, ...names: string[]): Named | undefined {
  return names.map((name) => ({ name, value: env[name]?.trim() ?? '' })).find(({ value }) => value);
}

/** A branch or `HEAD~1` names another commit tomorrow, so it gives way to its hash. */
async function commitOf(env: Environment, cwd: string): Promise<string | undefined> {
  const named = firstSet(env, 'UXRAY_COMMIT_SHA', 'DRIFT_COMMIT_SHA')?.value ?? 'HEAD';
  if (/^[0-9a-f]{7,}$/.test(named)) return named;
  const args = ['rev-parse', '--short', '--verify', `${named}^{commit}`];
  const hash = named.startsWith('-') ? '' : await outputOf('git', args, cwd, process.env);
  return hash || (named === 'HEAD' ? undefined : named);
}

export function issueNumberOf({ name, value }: Named): number {
  if (/^#?\d{1,15}$/.test(value)) return Number(value.replace('#', ''));
  throw new UserError('invalid-epic', {
    message: `${name} is ${quote(value)}, which is not an issue's number.`,
    next: 'Give a number, such as 41, or leave it out.',
  });
}

export async function subjectOf(request: {
  epic?: number | string;
  env: Environment;
  cwd: string;
}): Promise<Subject> {
  const { epic, env, cwd } = request;
  const named =
    epic === undefined
      ? firstSet(env, 'UXRAY_EPIC_ISSUE', 'DRIFT_EPIC_ISSUE')
      : { name: '--epic', value: String(epic) };
  return { commit: await commitOf(env, cwd), epic: named && issueNumberOf(named) };
}
