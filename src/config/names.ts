import type { Settings } from '../core/settings.js';

/** What each setting is called outside the config file. Of several variables, the first that is set wins. */
export const NAMES: { [K in keyof Settings]?: { flag?: string; variables?: string[] } } = {
  viewports: { flag: '--viewport', variables: ['UXRAY_VIEWPORTS'] },
  deviceScale: { flag: '--device-scale', variables: ['UXRAY_DEVICE_SCALE'] },
  sweep: { flag: '--sweep', variables: ['UXRAY_SWEEP'] },
  stress: { flag: '--stress', variables: ['UXRAY_STRESS'] },
  browser: { flag: '--browser', variables: ['UXRAY_BROWSER'] },
  concurrency: { flag: '--concurrency', variables: ['UXRAY_CONCURRENCY'] },
  timeout: { flag: '--timeout', variables: ['UXRAY_TIMEOUT'] },
  storageState: { flag: '--storage-state', variables: ['UXRAY_STORAGE_STATE'] },
  headers: { flag: '--header' },
  waitFor: { flag: '--wait-for' },
  dismiss: { flag: '--dismiss' },
  mask: { flag: '--mask' },
  colorScheme: { flag: '--color-scheme', variables: ['UXRAY_COLOR_SCHEME'] },
  locale: { flag: '--locale', variables: ['UXRAY_LOCALE'] },
  ignoreHttpsErrors: { flag: '--ignore-https-errors', variables: ['UXRAY_IGNORE_HTTPS_ERRORS'] },
  localOnly: { flag: '--local-only', variables: ['UXRAY_LOCAL_ONLY'] },
  baseUrl: { flag: '--base-url', variables: ['UXRAY_BASE_URL'] },
  setup: { variables: ['UXRAY_SETUP'] },
  failOn: { flag: '--fail-on', variables: ['UXRAY_FAIL_ON'] },
  keepRuns: { variables: ['UXRAY_KEEP_RUNS'] },
};
