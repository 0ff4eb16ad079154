import type { Environment } from '../core/environment.js';
import type { Size } from '../core/geometry.js';
import type { IosSettings } from '../core/ios-settings.js';
import type { Mock, Settings, WebServer } from '../core/settings.js';
import type { Severity } from '../core/severity.js';

type OneOrMany<T> = T | readonly T[];
/** Seconds, or text such as `30s`, `5000ms` or `2m`. */
type Duration = number | string;

/** The settings that take more than their resolved form. `false` switches off what a config file sets. */
interface Spelled {
  /** `'375x667'` or `{ width: 375, height: 667 }`. */
  viewports: OneOrMany<string | Size>;
  timeout: Duration;
  /** A map, or `Name: value` lines. `${NAME}` in a value reads the environment. */
  headers: Record<string, string> | OneOrMany<string> | false;
  waitFor: OneOrMany<string>;
  dismiss: OneOrMany<string>;
  mask: OneOrMany<string>;
  storageState: string | false;
  stress: 'text' | false;
  /** `true` looks for it on the targets' sites. */
  sitemap: string | boolean;
  /** `true` takes the targets for Storybooks. */
  storybook: string | boolean;
  include: OneOrMany<string>;
  exclude: OneOrMany<string>;
  setup: string | false;
  connect: string | false;
  customChecks: OneOrMany<string>;
  ios: Partial<IosSettings>;
  mocks: OneOrMany<Omit<Mock, 'status'> & { status?: number }>;
  webServer: (Omit<WebServer, 'timeout'> & { timeout?: Duration }) | false;
  checks: Record<string, Settings['checks'][string] | boolean>;
  baseline: string | false;
  failOn: Severity | false;
  judge: NonNullable<Settings['judge']> | false;
}

export type SettingsInput = Partial<Omit<Settings, keyof Spelled> & Spelled>;

export interface SettingsOptions extends SettingsInput {
  /** Where relative paths, the config file and `.uxray/` are. The default is the process's. */
  cwd?: string;
  /** The default is `process.env`. */
  env?: Environment;
  /** A config file in place of the one in `cwd`, or `false` for none. */
  config?: string | false;
}
