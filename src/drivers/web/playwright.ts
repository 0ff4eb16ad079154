import { createRequire } from 'node:module';
import type { BrowserType } from 'playwright-core';

/** Loaded on first use. An `import` would first scan all its megabytes for their exports. */
export function chromium(): BrowserType {
  const playwright: typeof import('playwright-core') = createRequire(import.meta.url)('playwright-core');
  return playwright.chromium;
}
