import { RUN_VERSION, type Run } from '../core/run.js';
import type { Settings } from '../core/settings.js';
import { packageVersion } from '../io/package.js';

/** Header values, the app's command and the bodies of mocks may all hold secrets; their presence is kept. */
function withoutSecrets({ headers, storageState, webServer, mocks, ...rest }: Settings): Run['settings'] {
  return {
    ...rest,
    headers: Object.keys(headers),
    storageState: storageState !== undefined,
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
