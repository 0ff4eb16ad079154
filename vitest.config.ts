import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: 'test/support/build.ts',
    setupFiles: 'test/support/environment.ts',
    testTimeout: 120_000,
    hookTimeout: 120_000,
    maxWorkers: 3,
    execArgv: ['--max-semi-space-size=64'],
    maxConcurrency: 3,
    // Files of one worker share their modules, and so one browser.
    isolate: false,
  },
});
