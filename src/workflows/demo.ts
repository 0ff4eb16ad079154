import { resolveSettings } from '../config/resolve.js';
import { packageFile } from '../io/package.js';
import { audit } from './audit.js';

type DemoOptions = Omit<NonNullable<Parameters<typeof audit>[1]>, 'urlsFile'>;

/** Audits the small shop that ships with uxray, defects and all. */
export async function demo(options: DemoOptions = {}): ReturnType<typeof audit> {
  const noSignIn = { storageState: false, headers: false } as const;
  // The config describes the user's own app. Only what it says of this machine carries over.
  const { browser, concurrency, keepRuns } = (await resolveSettings({ ...options, ...noSignIn })).settings;
  const machine = { browser, concurrency, keepRuns };
  return audit([packageFile('demo')], {
    ...options,
    ...noSignIn,
    ...machine,
    config: false,
    localOnly: true,
  });
}
