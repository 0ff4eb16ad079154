// Makes docs/report.webp, the first screen of the demo's report: node scripts/picture-report.mjs [demo run]
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import sharp from 'sharp';
import { settingsSchema } from '../dist/core/settings.js';
import { launchBrowser } from '../dist/drivers/web/browser.js';
import { demo } from '../dist/workflows/demo.js';
import { writeHtmlReport } from '../dist/workflows/report/html.js';

const PICTURE = fileURLToPath(new URL('../docs/report.webp', import.meta.url));
const WIDTH_PX = 1280;
/** As wide as the gap to the next row of cards. */
const MARGIN_PX = 15;

const cwd = await mkdtemp(join(tmpdir(), 'uxray-picture-'));
const browser = await launchBrowser(
  settingsSchema.parse({ localOnly: true, browser: process.env.UXRAY_BROWSER }),
);
try {
  const runDir = process.argv[2] ?? (await demo({ cwd })).runDir;
  const report = await writeHtmlReport(runDir, { out: join(cwd, 'report.html') });
  const page = await browser.newPage({
    viewport: { width: WIDTH_PX, height: 1200 },
    deviceScaleFactor: 1.25,
  });
  await page.goto(pathToFileURL(report).href);
  const { y, height } = await page.locator('.finding').first().boundingBox();
  await page.evaluate(() =>
    Promise.all(Array.from(document.querySelectorAll('image'), (image) => image.decode())),
  );
  const png = await page.screenshot({
    clip: { x: 0, y: 0, width: WIDTH_PX, height: y + height + MARGIN_PX },
  });
  await sharp(png).webp({ quality: 82, smartSubsample: true, effort: 6 }).toFile(PICTURE);
  console.log(PICTURE);
} finally {
  await browser.close();
  await rm(cwd, { recursive: true, force: true });
}
