// Lighthouse with two categories, in one browser. It cannot audit two pages at once in one process.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { importPeer, job } from './job.mjs';

const { default: lighthouse, desktopConfig } = await importPeer('lighthouse');
const { launch } = await importPeer('chrome-launcher');

const chrome = await launch({
  chromePath: job.browser,
  chromeFlags: ['--headless', '--no-sandbox', ...job.args],
});
const flags = {
  port: chrome.port,
  onlyCategories: ['accessibility', 'best-practices'],
  screenEmulation: { ...job.viewport, mobile: false, deviceScaleFactor: 1 },
};
try {
  for (const [index, url] of job.urls.entries()) {
    const { lhr, report } = await lighthouse(url, flags, desktopConfig);
    if (lhr.runtimeError) throw new Error(lhr.runtimeError.message);
    await writeFile(join(job.out, `${index}.json`), report);
  }
} finally {
  chrome.kill();
}
