// Which variable fills which field of a sign-in form, and where the values come from.
import { join } from 'node:path';
import { repositoryOf } from '../../io/paths.js';
import { kindOfPath } from '../../io/read.js';
import { readEnvFile } from './env-file.js';

/** Summaries give this spelling, since programs parse them. */
const REPORTED_PREFIX = 'TSH_UI_LOGIN_';
/** The later one wins. */
const PREFIXES = [REPORTED_PREFIX, 'UXRAY_LOGIN_'];

export interface FieldNames {
  name?: string;
  autocomplete?: string;
  id?: string;
  label?: string;
}

export interface Credentials {
  /** The .env file, which need not exist. */
  path: string;
  /** By the name that `loginVariableOf` gives. */
  values: ReadonlyMap<string, string>;
}

function upperSnake(text: string): string {
  const spaced = text
    .replace(/([\p{Ll}\p{N}])(\p{Lu})/gu, '$1 $2')
    .replace(/(\p{Lu})(\p{Lu}\p{Ll})/gu, '$1 $2');
  return (spaced.match(/[\p{L}\p{N}]+/gu) ?? []).join('_').toUpperCase();
}

/** `userName` gives `TSH_UI_LOGIN_USER_NAME`. Undefined for a field with nothing to call it by. */
export function loginVariableOf({ name, autocomplete, id, label }: FieldNames): string | undefined {
  // `on` and `off` are switches, which every field of a form may share.
  const purpose = /^\s*(on|off)\s*$/i.test(autocomplete ?? '') ? undefined : autocomplete;
  const key = [name, purpose, id, label].map((text) => upperSnake(text ?? '')).find(Boolean);
  return key && REPORTED_PREFIX + key;
}

/** Reads the login variables afresh. The environment wins over .env, and an empty value is unset. */
export async function readCredentials(
  cwd: string,
  env: Record<string, string | undefined>,
): Promise<Credentials> {
  const path = join((await repositoryOf(cwd)) ?? cwd, '.env');
  const file = (await kindOfPath(path)) === 'file' ? await readEnvFile(path) : [];
  const values = new Map<string, string>();
  for (const source of [[...file], Object.entries(env)]) {
    for (const prefix of PREFIXES) {
      for (const [name, value] of source) {
        if (value && name.startsWith(prefix)) values.set(REPORTED_PREFIX + name.slice(prefix.length), value);
      }
    }
  }
  return { path, values };
}
