import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { uxray } from '../support/cli.js';
import { readJsonLines, tempDir } from '../support/files.js';
import { page, serve } from '../support/site.js';

test('audit, then evaluate: flags reach the browser, and output and status follow the findings', async () => {
  const site = await serve({ '/': page('<button id="save" style="width:48px;height:48px"></button>') });
  const cwd = tempDir({ 'pages.txt': `${site.url('/gone')}\n` });
  const run = (...args) => uxray(args, { cwd, env: { TOKEN: 'hunter2' } });
  const flags = ['--fail-on', 'high', '--header', `X-Token: \${TOKEN}`, '--viewport', '400x300'];

  // A blocked page outranks the gate, and costs the other page nothing.
  const partial = await run(
    'audit',
    ...flags,
    site.url(),
    '--urls',
    'pages.txt',
    '--out',
    'partial',
    '--json',
  );
  const document = JSON.parse(partial.stdout);
  expect(partial.status).toBe(1);
  expect(document).toMatchObject({
    verdict: 'FIX_REQUIRED',
    run_dir: join(cwd, 'partial'),
    gate: { fail_on: 'high', tripped: true },
    pages: [
      { url: site.url(), viewport: '400x300', outcome: 'seen', blocker: null },
      { url: site.url('/gone'), outcome: 'blocked', blocker: { kind: 'http_error' } },
    ],
  });
  const [header, ...findings] = readJsonLines(document.findings_path);
  const { run_id, rubric_version, checks_applied, findings_count } = header;
  expect(document).toMatchObject({ run_id, rubric_version, checks_applied, findings_count, findings });
  expect(site.requests[0].headers['x-token']).toBe('hunter2');
  expect(partial.stderr).toContain('[2/2]');

  const gated = await run('audit', ...flags, site.url());
  const [{ fingerprint }] = findings;
  expect(gated.status).toBe(2);
  expect(gated.stdout).toContain(fingerprint);
  const screenshot = gated.stdout.match(/evidence +(.*)/)[1];
  expect(readFileSync(join(cwd, screenshot), 'latin1')).toMatch(/^.PNG/);

  writeFileSync(
    join(cwd, 'uxray.config.yaml'),
    `ignore:\n  - fingerprint: ${fingerprint}\n    reason: Known`,
  );
  const again = await run('evaluate', '--fail-on', 'high');
  expect(again).toMatchObject({ status: 0, stderr: expect.stringContaining('newest run') });
  expect(again.stdout).toMatch(/1 finding: Known.*Verdict +PROCEED\n/s);
});
