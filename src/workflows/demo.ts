import { resolveSettings } from '../config/resolve.js';
import type { AuditResult } from '../core/evaluation.js';
import { packageFile } from '../io/package.js';
import { type AuditOptions, audit } from './audit.js';

export type DemoOptions = Omit<AuditOptions, 'urlsFile'>;

/** Audits the small shop that ships with uxray, defects and all, and signs up in it as each persona. */
export async function demo(options: DemoOptions = {}): Promise<AuditResult> {
  const noSignIn = { storageState: false, headers: false } as const;
  // The config describes the user's own app. Only what it says of this machine carries over.
  const { browser, concurrency, keepRuns } = (await resolveSettings({ ...options, ...noSignIn })).settings;
  const machine = { browser, concurrency, keepRuns };
  return audit([packageFile('demo')], {
    ...options,
    ...noSignIn,
    ...machine,
    journeys: packageFile('demo/journeys'),
    personas: 'all',
    baseUrl: packageFile('demo'),
    setup: false,
    baseline: options.baseline ?? false,
    config: false,
    connect: false,
    localOnly: true,
  });
}
