import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { audit } from '../../src/workflows/audit.js';
import { score } from '../../src/workflows/score.js';
import { uxray } from '../support/cli.js';
import { readJson, tempDir } from '../support/files.js';
import { page, serve } from '../support/site.js';

const FAINT = 'style="color:#bbb;background:#fff;font-size:16px;padding:12px"';
const SHOP = page(`<p ${FAINT}>Small print that nobody touches</p>
  <button id="save" ${FAINT}>Save</button> <p role="status" id="said"></p>
  <div id="next" style="cursor:pointer;padding:12px">Next</div>
  <script>
    console.error('Logged on load');
    save.onclick = async () => {
      if ((await fetch('/api')).ok) said.textContent = 'Saved for undefined';
      console.error('Logged on save');
    };
    next.onclick = () => { said.textContent = 'All done'; };
  </script>`);
const JOURNEY = 'name: shop\nsteps:\n  - goto: /\n  - click: Save\n  - click: Next\n  - expect: All done\n';

test('a run of ours counts only what its walks ran into, and scores the same again', async () => {
  const site = await serve({ '/': SHOP, '/api': '{}' });
  const cwd = tempDir({ 'shop.yaml': JOURNEY, 'other.yaml': 'name: other\nsteps:\n  - goto: /\n' });
  const walk = (journeys, options) => audit([], { cwd, journeys, baseUrl: site.url(), ...options });
  const { runDir, findings } = await walk('shop.yaml', {
    personas: ['power-user', 'accessibility-user'],
    faults: ['errors'],
  });

  const scores = readJson(join(runDir, 'scores.json'));
  expect(JSON.stringify(findings)).toMatch(/(?=.*Small print)(?=.*Logged on load)(?=.*"fault":"errors")/);
  expect(scores.issues.map(({ step, description }) => `${step} ${description}`).sort()).toEqual(
    [/^2 .*undefined/, /^2 .*contrast.*Save/i, /^2 .*Logged on save/, /^3 The step .*Next.* failed/].map(
      (pattern) => expect.stringMatching(pattern),
    ),
  );
  expect(scores.uxray.trace.map((one) => [one.persona, one.walk, one.finished])).toEqual([
    ['confused-newbie', 'shop-power-user', true],
    ['power-user', 'shop-power-user', true],
    ['accessibility-user', 'shop-accessibility-user', false],
  ]);
  expect(existsSync(join(cwd, 'sat'))).toBe(false);

  const folder = join(runDir, 'walks/shop-accessibility-user');
  const { status, steps } = readJson(join(folder, 'trajectory-shop.json'));
  expect([status, ...steps.map((step) => step.status)]).toEqual([
    'execution_failed',
    'success',
    'success',
    'failed',
    'skipped',
  ]);
  expect(steps[1].page_summary).toBe('Title: Test | 1 buttons (Save) | 0 inputs | 0 modals | 0 panels');
  expect(
    [steps[1].before_screenshot, steps[1].after_screenshot].map((path) => existsSync(join(folder, path))),
  ).toEqual([true, true]);

  await score(undefined, { cwd });
  expect({ ...readJson(join(runDir, 'scores.json')), timestamp: scores.timestamp }).toEqual(scores);

  await walk('other.yaml');
  writeFileSync(join(cwd, 'sat/learnings.yaml'), 'fixed_issues: [logged on save]\n');
  const later = readJson(join((await walk('shop.yaml')).runDir, 'scores.json'));
  expect(later).toMatchObject({ previous_score: scores.overall_score, delta: 15 });
}, 180_000);

test('a walk that the runner cut short does not vouch for the app', async () => {
  const site = await serve({ '/': page('<p>Hello</p>') });
  const cwd = tempDir({ 'dance.yaml': 'steps:\n  - Do a little dance\n' });
  await audit([], { cwd, journeys: 'dance.yaml', baseUrl: site.url() });
  const { stdout } = await uxray(['score'], { cwd });
  expect(stdout).toMatch(/100\/100[\s\S]*Too little was walked to judge the app/);
  expect(stdout).not.toContain('good shape');
});
