import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findBrowsers } from '../../src/drivers/web/find-browser.js';
import { auditNow, idsAt } from '../support/audit.js';
import { tempDir } from '../support/files.js';
import { page, serve } from '../support/site.js';

test.skipIf(process.platform === 'win32')(
  'a browser that dies is replaced, and no page is blamed',
  async () => {
    const [{ path }] = findBrowsers(process.env.UXRAY_BROWSER);
    const dir = tempDir({ browser: `#!/bin/sh\necho $$ > "$0.pid"\nexec "${path}" "$@"\n` });
    const browser = join(dir, 'browser');
    chmodSync(browser, 0o755);
    const content = page('<button></button>');
    const killsBrowser = (times) => (_request, response) => {
      if (times-- > 0) process.kill(-Number(readFileSync(`${browser}.pid`, 'utf8')), 'SIGKILL');
      else response.writeHead(200, { 'content-type': 'text/html' }).end(content);
    };
    const routes = { '/once': killsBrowser(1), '/twice': killsBrowser(2), '/after': content };
    const site = await serve(routes);
    const result = await auditNow(Object.keys(routes).map(site.url), { browser, concurrency: 1 });

    expect(result.run.steps.map(({ route, blocker }) => blocker?.note ?? idsAt(result, route))).toEqual([
      expect.arrayContaining(['axe-button-name']),
      expect.stringContaining('The browser itself stopped'),
      expect.arrayContaining(['axe-button-name']),
    ]);
  },
);
