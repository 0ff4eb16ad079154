// pa11y with both runners, two pages at once in one browser.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { importPeer, inPairs, job } from './job.mjs';

const { default: pa11y } = await importPeer('pa11y');
const { default: puppeteer } = await importPeer('puppeteer');

const browser = await puppeteer.launch({ executablePath: job.browser, args: ['--no-sandbox', ...job.args] });
await inPairs(async (url, index) => {
  const results = await pa11y(url, { browser, runners: ['axe', 'htmlcs'], viewport: job.viewport });
  await writeFile(join(job.out, `${index}.json`), JSON.stringify(results));
});
await browser.close();
