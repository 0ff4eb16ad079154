// Compares the CPU time that axe takes in a page when uxray runs it with that of a plain `axe.run`.

import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import axe from 'axe-core';
import { chromium } from 'playwright-core';
import { AXE_RULE_CHOICES } from '../dist/core/axe.js';
import { median } from '../dist/core/collections.js';

const ROUNDS = 3;
const files = process.argv.slice(2);
if (files.length === 0 || !process.env.UXRAY_BROWSER) {
  console.error('Usage: UXRAY_BROWSER=PATH node bench/axe-speed.mjs FILE.html...');
  process.exit(1);
}

const base = { resultTypes: ['violations', 'incomplete'], preload: false };
const rules = Object.fromEntries(Object.entries(AXE_RULE_CHOICES).map(([id, enabled]) => [id, { enabled }]));
const world = readFileSync(new URL('../dist/in-page/world.entry.js', import.meta.url), 'utf8');
const minified = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');
const run = (options) =>
  `;axe.run(document, ${JSON.stringify(options)}).then(({ violations }) => violations.flatMap(({ nodes }) => nodes).length)`;
const WAYS = {
  'plain, default rules': axe.source + run(base),
  'uxray, with its further rules': `${minified}\n;uxray.prepareAxe()${run({ ...base, rules })}`,
};

async function measure(browser, file, expression) {
  const page = await browser.newPage();
  await page.route(/^https?:/, (route) => route.abort());
  await page.goto(pathToFileURL(resolve(file)).href);
  // Charts animate for a second after they load.
  await page.waitForTimeout(1500);
  const cdp = await page.context().newCDPSession(page);
  await cdp.send('Runtime.evaluate', { expression: world });
  await cdp.send('Performance.enable', { timeDomain: 'threadTicks' });
  const threadMs = async () =>
    (await cdp.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'ThreadTime').value * 1000;
  const start = await threadMs();
  const { result } = await cdp.send('Runtime.evaluate', { expression, awaitPromise: true });
  const ms = (await threadMs()) - start;
  await page.close();
  return { ms, violations: result.value };
}

const browser = await chromium.launch({ executablePath: process.env.UXRAY_BROWSER });
try {
  for (const file of files) {
    for (const [way, expression] of Object.entries(WAYS)) {
      const rounds = [];
      for (let round = 0; round < ROUNDS; round++) rounds.push(await measure(browser, file, expression));
      const ms = Math.round(median(rounds.map((round) => round.ms)));
      console.log(`${file}: ${way}: ${ms} ms, ${rounds[0].violations} violations`);
    }
  }
} finally {
  await browser.close();
}
