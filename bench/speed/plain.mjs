// The least that a team would write: two pages at once, network idle, axe and a full-page screenshot.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import axe from 'axe-core';
import { chromium } from 'playwright-core';
import { inPairs, job } from './job.mjs';

const browser = await chromium.launch({ executablePath: job.browser, args: job.args });
const context = await browser.newContext({ viewport: job.viewport });
await inPairs(async (url, index) => {
  const page = await context.newPage();
  await page.goto(url, { waitUntil: 'networkidle' });
  await page.evaluate(axe.source);
  await writeFile(join(job.out, `${index}.json`), JSON.stringify(await page.evaluate('axe.run()')));
  await page.screenshot({ path: join(job.out, `${index}.png`), fullPage: true });
  await page.close();
});
await browser.close();
