// Where a value was typed, so that a refusal can point at it.
import { UserError } from '../core/errors.js';
import { quote } from '../core/text.js';

export type Path = readonly (string | number)[];

/** One of the places that settings come from: options, the environment or a file. */
export interface Source {
  values: Record<string, unknown>;
  /** Relative paths start here. */
  dir: string;
  /** Such as `--timeout`, `UXRAY_TIMEOUT` or `uxray.config.yaml:3: timeout`. */
  describe(path: Path): string;
  /** A scalar before YAML gave it a type, and the comment that follows it. */
  typedAt?(path: Path): { text: string | undefined; comment: string | undefined };
}

export interface Place {
  source: Source;
  path: Path;
}

export const inside = ({ source, path }: Place, key: string | number): Place => ({
  source,
  path: [...path, key],
});

/** Such as `ignore[0].reason`. */
export function pathText(path: Path): string {
  return path.map((key, index) => (typeof key === 'number' ? `[${key}]` : index ? `.${key}` : key)).join('');
}

/** `problem` continues a sentence that starts with the setting's name. */
export function refusal({ source, path }: Place, problem: string, next: string): UserError {
  return new UserError('invalid-setting', { message: `${source.describe(path)} ${problem}.`, next });
}

export function badValue(place: Place, value: unknown, next: string): UserError {
  return refusal(place, `cannot be ${shown(textOf(value, place) ?? value)}`, next);
}

function shown(value: unknown): string {
  if (value === null || value === undefined || value === '') return 'empty';
  if (Array.isArray(value)) return value.length > 0 ? 'a list' : 'an empty list';
  if (typeof value === 'object') return 'a map';
  return typeof value === 'string' ? quote(value) : String(value);
}

/** A scalar as it was typed: YAML reads `0123456789012345` and `1.10` as numbers, and loses digits. */
export function textOf(value: unknown, { source, path }: Place): string | undefined {
  if (typeof value === 'string') return value;
  if (typeof value !== 'number' && typeof value !== 'boolean' && !(value instanceof Date)) return undefined;
  return (
    source.typedAt?.(path).text ?? (value instanceof Date ? value.toJSON()?.slice(0, 10) : String(value))
  );
}
