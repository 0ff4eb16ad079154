// The command that a refinement says to run. It is published, so it holds no secret and writes nothing.
import { NAMES } from '../../config/names.js';
import { commandLine } from '../issues/command.js';
import { firstSet } from './subject.js';

/** By option. `headers` and `connect` may hold secrets. */
const FLAGS: Record<string, string | undefined> = {
  epic: '--epic',
  tracker: '--tracker',
  repo: '--repo',
  apiUrl: '--api-url',
  screenshots: '--screenshots',
  simulator: '--ios',
  journeys: '--journey',
  config: '--config',
  ...Object.fromEntries(Object.entries(NAMES).map(([key, { flag }]) => [key, flag])),
  headers: undefined,
  connect: undefined,
};

const withoutSecrets = (address: string): string =>
  /^https?:\/\//i.test(address) ? address.replace(/(?<=\/\/)[^/]*@|\?.*$/gs, '') : address;

function wordsOf(flag: string, value: unknown): string[] {
  if (value === true) return [flag];
  if (typeof value === 'string' || typeof value === 'number') return [flag, withoutSecrets(String(value))];
  if (Array.isArray(value)) return value.flatMap((each) => wordsOf(flag, each));
  const isSize = value instanceof Object && 'width' in value && 'height' in value;
  return isSize ? [flag, `${value.width}x${value.height}`] : [];
}

export function commandOf(options: {
  env: Record<string, string | undefined>;
  epic: number;
  verifyCommand?: string;
}): string {
  const chosen = options.verifyCommand ?? firstSet(options.env, 'UXRAY_VERIFY_COMMAND')?.value;
  const given = new Map(Object.entries(options));
  const words = Object.entries(FLAGS).flatMap(([key, flag]) => (flag ? wordsOf(flag, given.get(key)) : []));
  return chosen ?? commandLine(['uxray', 'verify', ...words]);
}
