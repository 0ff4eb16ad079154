// From Chromium to the tracker.
import { expect, test } from 'vitest';
import { decodeImage } from '../../src/io/image.js';
import { syncIssues } from '../../src/workflows/issues.js';
import { auditNow } from '../support/audit.js';
import { page, serve } from '../support/site.js';
import { startFakeGitHub, startFakeGitLab } from '../support/tracker-fakes.js';
import { movesOf } from './support.js';

test('an issue stands alone, and closes when its page is seen to be mended', async () => {
  const cart = (width) =>
    page('<p class="card">Your basket</p>', { head: `<style>.card{width:${width};background:#ddd}</style>` });
  const routes = { '/cart': cart('900px') };
  const site = await serve(routes);
  const [gitLab, gitHub] = [await startFakeGitLab(), await startFakeGitHub()];
  const look = async () => (await auditNow([site.url('/cart')], { probes: false })).runDir;
  const sync = async (fake, run, options) =>
    movesOf((await syncIssues(run, { ...fake.options, apply: true, minSeverity: 'low', ...options })).items);

  const broken = await look();
  expect(await sync(gitLab, broken)).toEqual(['create: no match']);
  const [{ url, bytes }] = gitLab.uploads;
  const { body } = gitLab.issue(1);
  expect(body).toContain(`\`${site.url('/cart')} at 800x600\``);
  expect(body).toMatch(/\*\*Measured:\*\* `overflowPx: 100`/);
  expect(body).toContain('**Cause:** `.card { width: 900px }`');
  expect(body).toContain(`uxray audit ${site.url('/cart')} --viewport 800x600\n`);
  expect(body).toContain(`](${url})`);
  expect((await decodeImage(bytes, 'crop')).height).toBeLessThan(300);

  await sync(gitHub, broken, { reportUrl: 'https://ci.example/run (1)/report.html?token=a' });
  expect(gitHub.issue(1).body).toMatch(
    /\]\(https:\/\/ci\.example\/run%20%281%29\/report\.html\?token=a#finding-\w{16}\)/,
  );

  routes['/cart'] = (_request, response) => response.writeHead(503).end('Down');
  expect(await sync(gitLab, await look())).toEqual(['leave: not seen everywhere']);
  routes['/cart'] = cart('auto');
  expect(await sync(gitLab, await look())).toEqual(['close: fixed']);
  expect(gitLab.issue(1).body).toContain(`](${url})`);
});
