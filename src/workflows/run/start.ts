import { RUN_VERSION, type Run } from '../../core/run.js';
import type { Settings } from '../../core/settings.js';
import { redactPatterns } from '../../drivers/web/secrets.js';
import { packageVersion } from '../../io/package.js';

/** Header values, the app's command, a remote browser's address and the bodies of mocks may all hold secrets; their presence is kept. */
export function withoutSecrets({
  headers,
  storageState,
  webServer,
  mocks,
  connect,
  sitemap,
  storybook,
  ...rest
}: Settings): Run['settings'] {
  return {
    ...rest,
    sitemap: sitemap && redactPatterns(sitemap),
    storybook: storybook && redactPatterns(storybook),
    headers: Object.keys(headers),
    storageState: storageState !== undefined,
    connect: connect !== undefined,
    webServer: webServer !== undefined,
    mocks: mocks.map(({ url, method, status }) => ({ url, method, status })),
  };
}

export function newRun(id: string, settings: Settings, browser: string | undefined): Run {
  return {
    format: 'uxray-run',
    version: RUN_VERSION,
    id,
    startedAt: new Date().toISOString(),
    tool: { uxray: packageVersion(), browser, platform: process.platform },
    settings: withoutSecrets(settings),
    steps: [],
  };
}

/** Settings that say where and how fast a run is made, or what becomes of its result, but not what it sees. */
const INCIDENTAL = new Set<string>([
  'baseline',
  'baseUrl',
  'browser',
  'concurrency',
  'connect',
  'failOn',
  'failOnModel',
  'ios',
  'keepRuns',
  'maxCalls',
  'maxTokens',
  'newOnly',
  'screens',
  'screenshotRoot',
  'timeout',
  'webServer',
] satisfies (keyof Settings)[]);

/** Paths and hosts differ between machines, so only their number counts. */
const PATHS = new Set<string>(['customChecks', 'setup', 'sitemap', 'storybook'] satisfies (keyof Settings)[]);

/** The settings in which two parts of one run differ, though they must not. */
export function differingSettings(a: Run['settings'], b: Run['settings']): string[] {
  const textOf = (settings: Run['settings'], key: string) =>
    JSON.stringify(PATHS.has(key) ? [settings[key] ?? []].flat().length : settings[key]);
  return Object.keys({ ...a, ...b }).filter(
    (key) => !INCIDENTAL.has(key) && textOf(a, key) !== textOf(b, key),
  );
}
