// The command that shows a finding again.
import { resolve } from 'node:path';
import type { Finding, Occurrence } from '../../core/finding.js';
import { conditionsOf } from '../../core/pairing.js';
import type { Run, Step } from '../../core/run.js';
import { pageName } from '../../report/places.js';
import { shortPath } from '../../report/terminal.js';

export const commandLine = (words: readonly string[]): string =>
  words.map((word) => (/^[\w./:=+,-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`)).join(' ');

/** A page as others can name it: a file from the working folder, an address without its password. */
export function publicName(url: string, cwd: string): string {
  return pageName(url, cwd)
    .replace(/^(https?:\/\/)[^/?#]*@/, '$1')
    .replace(/^-/, './-');
}

const flag = (name: string, ...values: unknown[]): string[] =>
  values.flat().flatMap((value) => (typeof value === 'string' && value ? [name, value] : []));

function targetOf(run: Run | undefined, { url, walk: id, fault }: Occurrence, cwd: string): string[] {
  const walk = run?.walks?.find((one) => one.id === id);
  if (!run || !walk) return [publicName(url, cwd)];
  const { baseUrl } = run.settings;
  const isAddress = typeof baseUrl === 'string' && /^https?:/.test(baseUrl);
  const base = typeof baseUrl === 'string' && !isAddress ? shortPath(resolve(cwd, baseUrl), cwd) : baseUrl;
  return [
    ...flag('--journey', walk.journey.file),
    ...flag('--base-url', isAddress ? publicName(baseUrl, cwd) : base),
    ...flag('--persona', walk.persona?.key),
    ...flag('--fault', fault),
  ];
}

function conditionFlags(run: Run, { source, category }: Finding, baseline: string | undefined): string[] {
  const { colorScheme, locale, deviceScale } = conditionsOf(run);
  const { storageState, dismiss, waitFor, judge } = run.settings;
  return [
    ...flag('--color-scheme', colorScheme !== 'light' && colorScheme),
    ...flag('--locale', locale !== 'en-US' && locale),
    ...flag('--device-scale', deviceScale !== 1 && String(deviceScale)),
    ...flag('--dismiss', dismiss),
    ...flag('--wait-for', waitFor),
    ...flag('--storage-state', storageState && 'YOUR_LOGIN.json'),
    ...flag('--judge', source === 'model' && (judge ?? 'agent')),
    ...flag('--baseline', category === 'regression' && baseline),
  ];
}

/** `step` is the one that shows the worst occurrence. */
export function auditCommand(
  finding: Finding,
  { run, step, baseline, cwd }: { run?: Run; step?: Step; baseline?: string; cwd: string },
): string | undefined {
  const [worst] = finding.occurrences;
  if (!worst || (worst.walk && !run)) return undefined;
  // A persona brings its own window and zoom.
  const hasPersona = run?.walks?.some(({ id, persona }) => id === worst.walk && persona);
  return commandLine([
    'uxray',
    'audit',
    ...targetOf(run, worst, cwd),
    ...(step?.variant?.kind === 'sweep' ? ['--sweep'] : flag('--viewport', !hasPersona && worst.viewport)),
    ...flag('--stress', worst.stress),
    ...(run ? conditionFlags(run, finding, baseline) : []),
  ]);
}
