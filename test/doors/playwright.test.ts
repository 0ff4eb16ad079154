import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { readImage } from '../../src/io/image.js';
import { recheck } from '../../src/workflows/recheck.js';
import { filesUnder } from '../support/files.js';
import { page, serve } from '../support/site.js';
import { browserPath, examplesIn, node, project, ROOT } from './project.js';

const CUT = '<p class="cut">A label that is much too long for its box</p>';
const BUSY = page(
  `<div style="height:400px;background:#00f"></div>
  <label>Name <input id="name"></label> <a href="/shop" style="outline:none">Visit the shop</a>
  <div id="pane" tabindex="0" style="height:80px;overflow:auto"><p style="height:200px">Terms</p>${CUT}</div>
  <div class="spin"></div><div style="height:3900px"></div>${CUT}
  <div style="height:100px;background:#0f0"></div>
  <script>
    var heard = [];
    for (const type of ['resize', 'animationend', 'animationstart', 'blur']) addEventListener(type, () => heard.push(type));
    for (const target of [document, pane]) target.addEventListener('scroll', () => heard.push('scroll'));
    document.getElementById('name').onblur = () => heard.push('blur');
    console.error('Cart failed');
  </script>`,
  {
    head: `<style>.cut{width:90px;overflow:hidden;white-space:nowrap}
    .spin{width:20px;height:20px;background:#333;animation:spin 1s infinite}@keyframes spin{to{rotate:1turn}}</style>`,
  },
);

test('audits and asserts under Playwright Test', { timeout: 300_000 }, async () => {
  const site = await serve({
    '/busy': BUSY,
    '/shop': page('<button style="height:44px">Cart</button>'),
    '/noisy': page('<script>console.error("Earlier page")</script>'),
  });
  const use = { baseURL: site.url(), launchOptions: { executablePath: browserPath() } };
  // An installed package is left alone, but the link to ours would have Playwright compile all of it.
  const build = { external: ['**/dist/**'] };
  const config = { use, build, workers: 1, timeout: 100_000, reporter: 'json' };
  const cwd = project({
    ...examplesIn('playwright.md'),
    'checks/button-height.mjs': examplesIn('library.md')['checks/button-height.mjs'],
    'live.spec.js': readFileSync(join(ROOT, 'test/doors/live.spec.js')),
    'playwright.config.js': `export default ${JSON.stringify(config)}`,
  });
  const { stdout, stderr } = await node([join(ROOT, 'node_modules/@playwright/test/cli.js'), 'test'], cwd);
  const specsOf = ({ specs = [], suites = [] }) => [...specs, ...suites.flatMap(specsOf)];
  const specs = specsOf(JSON.parse(stdout)).map(({ title, tests }) => ({ title, ...tests[0].results[0] }));
  expect(specs, stdout + stderr).toHaveLength(7);
  const others = specs.filter(({ title }) => title !== 'fails');
  expect(others.filter(({ status }) => status !== 'passed').map(({ error }) => error)).toEqual([]);

  const { error, attachments } = specs.find(({ title }) => title === 'fails');
  expect(error.message).toMatch(
    /toPassUxAudit\(\) failed\n\n.*\/busy at 1280x720 has \d findings rated medium/,
  );
  expect(error.message).toMatch(/clipped-text.*selector .*cause +\.cut \{.*fingerprint .*Fix: .*Report: /s);
  expect(attachments).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ name: 'uxray report', contentType: 'text/html' }),
      expect.objectContaining({
        name: expect.stringMatching(/^uxray clipped-text/),
        contentType: 'image/png',
      }),
    ]),
  );

  // The phone was scrolled, and its picture has what lay above and below the window.
  const path = filesUnder(join(cwd, 'test-results')).find((file) => file.endsWith('busy-400.png'));
  const { data, width, height } = await readImage(path);
  const rgbAt = (y) => [...data.subarray((y * width + 200) * 4).subarray(0, 3)];
  expect([width, rgbAt(100), rgbAt(height - 50)]).toEqual([400, [0, 0, 255], [0, 255, 0]]);

  // The address alone would not bring back the test's state, so its finding must not pass for fixed.
  const fingerprint = attachments.find(({ name }) => name.includes('clipped-text')).name.slice(-16);
  expect(await recheck(fingerprint, { cwd, run: dirname(dirname(path)) })).toMatchObject({
    rechecked: [{ status: 'not-confirmed', reason: expect.stringContaining('Run that test again') }],
    revisited: [],
  });
});
