import { resolve } from 'node:path';
import type { Environment } from '../core/environment.js';
import { type Settings, settingsSchema } from '../core/settings.js';
import { isRecord } from '../io/json.js';
import { switchOf } from '../io/keywords.js';
import { findConfigFile, readConfigFile } from './file.js';
import { finishHeaders } from './headers.js';
import type { SettingsOptions } from './input.js';
import { NAMES } from './names.js';
import { rememberFile } from './policy-entries.js';
import { readField } from './read-value.js';
import { pathText, type Source } from './source.js';
import { pathFrom } from './spellings.js';

export type { SettingsInput, SettingsOptions } from './input.js';

export interface ResolvedSettings {
  settings: Settings;
  /** Absolute. */
  configPath?: string;
  /** The settings that an option, the environment or the file set. The others have their default. */
  given: ReadonlySet<keyof Settings>;
}

const KEYS = settingsSchema.keyof().options;
/** A stronger source adds to these, entry by entry. It replaces the others whole. */
const MERGED = new Set<keyof Settings>(['headers', 'checks']);
/** `off` or `false` undoes what a weaker source says of these. */
const SWITCHABLE = new Set<keyof Settings>([
  'baseline',
  'connect',
  'failOn',
  'headers',
  'judge',
  'setup',
  'sitemap',
  'stress',
  'storageState',
  'storybook',
  'webServer',
]);

/** Option, then environment, then config file, then default. Options that are no settings are passed over. */
export async function resolveSettings(options: SettingsOptions = {}): Promise<ResolvedSettings> {
  const cwd = resolve(options.cwd ?? '.');
  const env = options.env ?? process.env;
  const configPath = await configPathOf(options.config ?? (env.UXRAY_CONFIG || undefined), cwd);
  const file = configPath ? await readConfigFile(configPath, cwd) : undefined;
  const weakestFirst = [...(file ? [file] : []), environmentSource(env, cwd), optionsSource(options, cwd)];

  const values = new Map<keyof Settings, unknown>();
  for (const source of weakestFirst) {
    for (const key of KEYS) {
      if (SWITCHABLE.has(key) && switchOf(source.values[key]) === false) {
        values.set(key, undefined);
        continue;
      }
      const value = readField(settingsSchema.shape[key], source.values[key], { source, path: [key] }, key);
      if (value === undefined) continue;
      const weaker = values.get(key);
      values.set(
        key,
        MERGED.has(key) && isRecord(weaker) && isRecord(value) ? { ...weaker, ...value } : value,
      );
    }
  }

  const settings = settingsSchema.parse(Object.fromEntries(values));
  if (file) rememberFile(settings, file);
  return {
    settings: { ...settings, headers: finishHeaders(settings.headers, env) },
    ...(configPath && { configPath }),
    given: new Set(values.keys()),
  };
}

async function configPathOf(named: string | false | undefined, cwd: string): Promise<string | undefined> {
  if (named === false) return undefined;
  return named === undefined ? findConfigFile(cwd) : pathFrom(cwd, named);
}

function environmentSource(env: Environment, dir: string): Source {
  // An empty variable counts as unset, as it does in a shell's `${NAME:-default}`.
  const variableOf = (key: unknown) =>
    NAMES[key as keyof Settings]?.variables?.find((name) => env[name]?.trim());
  return {
    values: Object.fromEntries(KEYS.map((key) => [key, env[variableOf(key) ?? '']])),
    dir,
    describe: (path) => variableOf(path[0]) ?? pathText(path),
  };
}

function optionsSource(options: SettingsOptions, dir: string): Source {
  return {
    values: { ...options },
    dir,
    describe: (path) => NAMES[path[0] as keyof Settings]?.flag ?? `The option ${pathText(path)}`,
  };
}
