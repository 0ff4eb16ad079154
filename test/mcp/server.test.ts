import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Ajv from 'ajv/dist/2020.js';
import sharp from 'sharp';
import { expect, onTestFinished, test, vi } from 'vitest';
import { CLI } from '../support/cli.js';
import { tempDir } from '../support/files.js';
import { page, serve } from '../support/site.js';
import { connect, cursorIn, cutButton, fingerprintsIn } from './support.js';

const CONFIG = 'viewports: [600x400]\n';
const SLOW = { timeout: 100_000, interval: 100 };

function browsersOf(parent) {
  const rows = execFileSync('ps', ['-A', '-o', 'pid=,ppid=,args='], { encoding: 'utf8', maxBuffer: 2 ** 26 });
  return Array.from(rows.matchAll(/^ *(\d+) +(\d+) .*--remote-debugging-pipe/gm))
    .filter(([, , ppid]) => Number(ppid) === parent)
    .map(([, pid]) => Number(pid));
}

const isRunning = (pid) =>
  new RegExp(`^ *${pid} +[^Z ]`, 'm').test(
    execFileSync('ps', ['-A', '-o', 'pid=,stat='], { encoding: 'utf8' }),
  );

/** A route that never answers, and says when it was asked and when the browser let go. */
function hangingRoute() {
  const state = { isAsked: false, isDropped: false };
  const route = (_request, response) => {
    state.isAsked = true;
    response.on('close', () => Object.assign(state, { isDropped: true }));
  };
  return { state, route };
}

test('an agent audits, looks, fixes and rechecks, all in one browser', async () => {
  const labels = ['Save all changes', 'Discard this draft', 'Invite a colleague', 'Export the report'];
  const html = (width) =>
    page(labels.map((label, n) => cutButton(`b${n}`, label, n ? undefined : width)).join(''));
  const cwd = tempDir({ 'uxray.config.yaml': CONFIG, 'index.html': html('60px') });
  const { call, pid } = await connect(cwd);

  const progress = [];
  const onprogress = (note) => progress.push(note);
  const first = await call(
    'audit',
    { targets: ['index.html'], crawl: true, max_tokens: 300 },
    { onprogress },
  );
  const browsers = browsersOf(pid);
  expect(browsers).toHaveLength(1);
  expect(first.text).toMatch(/^FIX_REQUIRED\. Run \S+: 1 page seen at 600x400\.\n4 findings \(4 high\)/);
  expect(first.text).toMatch(/^Report for people: .*report\.html$/m);
  expect(progress.at(-1)).toMatchObject({ progress: 1, total: 1 });
  const rest = await call('next_page', { cursor: cursorIn(first.text) });
  const all = [...fingerprintsIn(first.text), ...fingerprintsIn(rest.text)];
  expect(new Set(all).size).toBe(4);
  const saving = `${first.text}${rest.text}`.match(/- (\w+) The label "Save all changes"/)[1];
  const other = all.find((fingerprint) => fingerprint !== saving);

  expect(fingerprintsIn((await call('list_findings', { check: 'truncated-label' })).text)).toEqual(all);
  expect((await call('list_findings', { severity: 'critical' })).text).toContain('0 of 4 match');

  const shown = await call('show_finding', { fingerprint: saving });
  expect(shown.text).toMatch(/measured: hiddenPx \d+/);
  const pixels = await sharp(shown.pictures[0]).removeAlpha().raw().toBuffer();
  expect(pixels.includes(Buffer.from([230, 0, 40]))).toBe(true);

  writeFileSync(join(cwd, 'index.html'), html('auto'));
  const { text } = await call('recheck', { fingerprints: [saving, other] });
  expect(text).toMatch(/^1 fixed, 1 still there, 0 not confirmed, 0 new\./);
  expect(text).toContain(`## fixed\n- ${saving} truncated-label`);

  const run = first.text.match(/Run (\S+):/)[1];
  expect((await call('list_findings')).text).toContain(`Run ${run}`);
  const [change] = fingerprintsIn((await call('diff', { before: run, after: 'index.html' })).text);
  expect((await call('show_finding', { fingerprint: change })).pictures).toHaveLength(2);
  expect(browsersOf(pid)).toEqual(browsers);

  // A change to the config is seen.
  writeFileSync(join(cwd, 'uxray.config.yaml'), 'checks: { no-such-check: off }');
  const refused = await call('recheck', { fingerprints: [other] });
  expect(refused).toMatchObject({ isError: true, text: expect.stringContaining('no-such-check') });
});

test('an agent walks, captures, verifies, judges and cancels', async () => {
  const hanging = hangingRoute();
  const opener = '<button style="height:44px" onclick="more.hidden=false">Show more</button>';
  const site = await serve({
    '/': page(`${opener}<div id="more" hidden>${cutButton('late', 'Delete my account')}</div>`),
    '/hangs': hanging.route,
  });
  const criteria =
    '<visual_criteria><criterion id="calm" weight="3" screen="/">It is calm.</criterion></visual_criteria>';
  const cwd = tempDir({ 'uxray.config.yaml': CONFIG, 'epic.md': criteria });
  const { client, call, pid } = await connect(cwd);

  const cancel = new AbortController();
  const cancelled = call('audit', { targets: [site.url('/hangs')] }, { signal: cancel.signal }).catch(
    () => 'cancelled',
  );
  await vi.waitUntil(() => hanging.state.isAsked, SLOW);
  const browsers = browsersOf(pid);
  cancel.abort();
  expect(await cancelled).toBe('cancelled');
  // Sooner than the 30 s after which the page would be given up anyway.
  await vi.waitUntil(() => hanging.state.isDropped, { timeout: 25_000 });

  const walked = await call('walk_journey', { steps: [{ click: 'Show more' }], base_url: site.url() });
  const late = walked.text.match(/- (\w+) The label "Delete my account"/)[1];
  expect((await call('recheck', { fingerprints: [late] })).text).toMatch(
    /^0 fixed, 1 still there.*journey at 600x400/s,
  );

  const captured = await call('capture', { url: site.url(), viewport: '500x300' });
  expect(captured.text).toContain('a11y-snapshot.yml');
  expect(await sharp(captured.pictures[0]).metadata()).toMatchObject({ width: 500, height: 300 });

  const verified = await call('verify', { criteria: 'epic.md', base_url: site.url(), judge: 'agent' });
  const asked = await call('get_questions', JSON.parse(verified.text.match(/get_questions (\{.*\})/)[1]));
  expect(asked.pictures).toHaveLength(1);
  const id = asked.text.match(/# Question (\w+)/)[1];
  const wrong = await call('answer_questions', { answers: { [id]: { earned: 9 } } });
  expect(wrong).toMatchObject({
    isError: true,
    text: expect.stringMatching(/^0 accepted, 1 rejected, 1 open/),
  });
  const answers = { [id]: { observation: 'One button.', cannotTell: false, earned: 3 } };
  expect((await call('answer_questions', { answers })).text).toContain('decision="PASS"');
  expect(browsersOf(pid)).toEqual(browsers);

  const errors = await Promise.all([
    call('audit', { targets: ['missing.html'] }),
    call('audit', { url: site.url() }),
    call('show_finding', { fingerprint: '0'.repeat(16) }),
    call('walk_journey', { steps: [{ clack: 'Go' }], base_url: site.url() }),
  ]);
  expect(errors.map(({ isError, text }) => isError && text)).toEqual([
    expect.stringMatching(/no-target.*Next: Check the path/s),
    expect.stringContaining('"url"'),
    expect.stringContaining('unknown-fingerprint'),
    expect.stringContaining('clack'),
  ]);

  // The skill and the docs name every tool rightly.
  const { tools } = await client.listTools();
  const [skill, docs] = ['skill/SKILL.md', 'docs/agents.md'].map((path) =>
    readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8'),
  );
  const examples = [...`${skill}${docs}`.matchAll(/`(\w+) (\{.*?\})`/g)];
  expect(examples.length).toBeGreaterThan(5);
  for (const [example, name, args] of examples) {
    const { inputSchema } = tools.find((tool) => tool.name === name);
    expect(new Ajv().validate(inputSchema, JSON.parse(args)), example).toBe(true);
  }
  expect(tools.filter(({ name }) => !docs.includes(`| \`${name}\``))).toEqual([]);
});

test('closing stdin during a call ends the server and its browser', async () => {
  const hanging = hangingRoute();
  const site = await serve({ '/': hanging.route });
  const server = spawn(process.execPath, [CLI, 'mcp'], {
    cwd: tempDir(),
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  onTestFinished(() => server.kill());
  let stdout = '';
  server.stdout.on('data', (chunk) => {
    stdout += chunk;
  });
  const send = (message) => server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  const clientInfo = { name: 'test', version: '1' };
  send({
    id: 1,
    method: 'initialize',
    params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo },
  });
  send({ id: 2, method: 'tools/call', params: { name: 'audit', arguments: { targets: [site.url()] } } });
  await vi.waitUntil(() => hanging.state.isAsked, SLOW);
  const [browser] = browsersOf(server.pid);
  expect(isRunning(browser)).toBe(true);

  server.stdin.end();
  expect(await once(server, 'close')).toEqual([0, null]);
  await vi.waitUntil(() => !isRunning(browser), SLOW);
  expect(
    stdout
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line).id),
  ).toEqual([1]);
});
