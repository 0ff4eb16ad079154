// What the HTML report costs: node bench/report-speed.mjs RUN [copies]
// With copies, the run's pages are multiplied, each with a picture of its own, and its findings up to 5,000.
import { cp, mkdtemp, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { settingsSchema } from '../dist/core/settings.js';
import { countBySeverity } from '../dist/core/severity.js';
import { launchBrowser } from '../dist/drivers/web/browser.js';
import { publishHtmlReport } from '../dist/workflows/report/html.js';
import { readResult } from '../dist/workflows/run/stored-result.js';

const MAX_FINDINGS = 5000;
const [source, copies = 1] = process.argv.slice(2);

async function multiplied({ run, findings, ...result }) {
  const steps = [];
  const byFingerprint = new Map();
  for (let copy = 0; copy < copies; copy++) {
    const urlOf = (url) => `${url}?${copy}`;
    const pathOf = (path) => path?.replace('.png', `-${copy}.png`);
    for (const step of run.steps) {
      for (const { path } of step.screenshots) {
        // Bytes after a PNG's end make it another file, with the same picture.
        await writeFile(join(result.runDir, pathOf(path)), [
          await readFile(join(result.runDir, path)),
          `${copy}`,
        ]);
      }
      const screenshots = step.screenshots.map((tile) => ({ ...tile, path: pathOf(tile.path) }));
      steps.push({ ...step, name: `${step.name}-${copy}`, url: urlOf(step.url), screenshots });
    }
    for (const [index, finding] of findings.entries()) {
      const fingerprint = String((copy * findings.length + index) % MAX_FINDINGS).padStart(16, '0');
      if (!byFingerprint.has(fingerprint))
        byFingerprint.set(fingerprint, { ...finding, fingerprint, occurrences: [] });
      const moved = finding.occurrences.map((at) => ({
        ...at,
        url: urlOf(at.url),
        screenshot: pathOf(at.screenshot),
      }));
      byFingerprint.get(fingerprint).occurrences.push(...moved);
    }
  }
  const all = [...byFingerprint.values()];
  return { ...result, run: { ...run, steps }, findings: all, counts: countBySeverity(all) };
}

/** Seconds of the page's main thread, which a busy machine changes less than the clock. */
async function timePage(file) {
  const browser = await launchBrowser(
    settingsSchema.parse({ localOnly: true, browser: process.env.UXRAY_BROWSER }),
  );
  try {
    const page = await browser.newPage();
    const session = await page.context().newCDPSession(page);
    await session.send('Performance.enable', { timeDomain: 'threadTicks' });
    const busy = async () =>
      (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration')
        .value;
    await page.goto(pathToFileURL(file).href);
    await page.waitForSelector('.finding');
    const opened = await busy();
    await page.focus('input[type=search]');
    const ready = await busy();
    await page.keyboard.type('contrast');
    return { openSeconds: opened, secondsPerKey: ((await busy()) - ready) / 'contrast'.length };
  } finally {
    await browser.close();
  }
}

const runDir = await mkdtemp(join(tmpdir(), 'uxray-report-speed-'));
try {
  await cp(source, runDir, { recursive: true });
  const result = await multiplied(await readResult(runDir));
  const [start, startMb] = [process.cpuUsage(), process.memoryUsage.rss() / 1e6];
  const file = await publishHtmlReport(result, { out: join(runDir, 'timed.html') });
  const { user, system } = process.cpuUsage(start);
  const figures = {
    pages: result.run.steps.length,
    findings: result.findings.length,
    cpuSeconds: (user + system) / 1e6,
    addedMb: process.resourceUsage().maxRSS / 1e3 - startMb,
    fileMb: (await stat(file)).size / 1e6,
    ...(await timePage(file)),
  };
  for (const [name, value] of Object.entries(figures)) console.log(name.padEnd(14), Number(value.toFixed(3)));
} finally {
  await rm(runDir, { recursive: true, force: true });
}
