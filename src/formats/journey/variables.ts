// `${NAME}` reads the environment, and `${UNIQUE}` differs in each replay.
import type { Environment } from '../../core/environment.js';
import { UserError } from '../../core/errors.js';

const UNIQUE = 'UNIQUE';
const VARIABLE = /\$\{([A-Za-z_]\w*)\}/g;

/** The environment variables that `text` reads, each once. `UNIQUE` is not one. */
export function variablesIn(text: string): string[] {
  const names = Array.from(text.matchAll(VARIABLE), ([, name = '']) => name);
  return [...new Set(names)].filter((name) => name !== UNIQUE);
}

export const withoutVariables = (text: string): string => text.replace(VARIABLE, '');

/** An empty variable counts as unset, since that is how CI passes a secret that it does not have. */
export function readVariable(name: string, env: Environment, asker = 'The journey'): string {
  const value = env[name];
  if (typeof value === 'string' && value !== '') return value;
  throw new UserError('unset-variable', {
    message: `${asker} needs the environment variable ${name}, which is ${value === '' ? 'empty' : 'not set'}.`,
    next: `Set ${name} and run again.`,
  });
}

/** What a variable holds is never searched for further variables. */
export function fillVariables(text: string, { env, unique }: { env: Environment; unique: string }): string {
  return text.replace(VARIABLE, (_, name: string) => (name === UNIQUE ? unique : readVariable(name, env)));
}
