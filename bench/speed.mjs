// Times uxray, with every default check on, beside other tools. `npm run bench -- --help` says how.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { serveFolder } from '../dist/drivers/sites/static-server.js';
import { LOCAL_ONLY_ARGS } from '../dist/drivers/web/browser.js';
import { findBrowsers } from '../dist/drivers/web/find-browser.js';
import { serveShop } from './speed/made-site.mjs';
import { beside, CLI, node, race, secondsOf } from './speed/timing.mjs';

const USAGE = `Usage: npm run bench -- [--only peers|recheck|help|nodes|pages|memory|site]... [--rounds 3] [--without PEER]... [--cache DIR]
  --only     "memory" audits 1,100 pages and "site" 10,000, so they run only when they are named
  --without  leave out pa11y or lighthouse
  --cache    where the peers and the pages are installed`;
const SITE = 'startbootstrap-sb-admin-2';
const PACKAGES = [`${SITE}@4.1.4`, 'pa11y@9', 'lighthouse@12'];
const PAGES =
  'index charts tables cards buttons login register utilities-color utilities-border utilities-other'.split(
    ' ',
  );
const VIEWPORT = { width: 1280, height: 800 };

const { values } = parseArgs({
  options: {
    only: { type: 'string', multiple: true, default: ['peers', 'recheck', 'help', 'nodes', 'pages'] },
    without: { type: 'string', multiple: true, default: [] },
    rounds: { type: 'string', default: '3' },
    cache: { type: 'string', default: join(tmpdir(), 'uxray-bench') },
    help: { type: 'boolean' },
  },
});
const rounds = Number(values.rounds);
const scratch = mkdtempSync(join(tmpdir(), 'uxray-speed-'));
const runDir = join(scratch, 'run');
const [{ path: browser }] = findBrowsers(process.env.UXRAY_BROWSER);
const verdicts = [];

/** `ratio` must be at most `most`, and `goal` is better still. */
const record = (measure, ratio, most, goal) =>
  verdicts.push({ measure, ratio: Number(ratio.toFixed(2)), 'at most': most, goal, holds: ratio <= most });

function listed(urls) {
  writeFileSync(join(scratch, 'urls.txt'), urls.join('\n'));
  return ['--urls', 'urls.txt'];
}

function auditArgs(pageFlags) {
  const viewport = `${VIEWPORT.width}x${VIEWPORT.height}`;
  return [
    CLI,
    'audit',
    ...pageFlags,
    '--viewport',
    viewport,
    '--browser',
    browser,
    '--local-only',
    '--out',
    runDir,
  ];
}

const audit = (urls) => node(auditArgs(listed(urls)), scratch);
const storedSteps = () => JSON.parse(readFileSync(join(runDir, 'run.json'), 'utf8')).steps;

function peer(name, urls) {
  const job = { urls, browser, args: LOCAL_ONLY_ARGS, viewport: VIEWPORT, peers: values.cache, out: scratch };
  return node([beside(`${name}.mjs`), JSON.stringify(job)], scratch);
}

async function withTemplate(work) {
  if (!existsSync(join(values.cache, 'package-lock.json'))) {
    mkdirSync(values.cache, { recursive: true });
    execFileSync('npm', ['install', '--prefix', values.cache, '--ignore-scripts', '--silent', ...PACKAGES]);
  }
  const root = join(values.cache, 'node_modules', SITE);
  const server = await serveFolder(root, [root]);
  await work(PAGES.map((page) => server.addressOf(join(root, `${page}.html`)))).finally(server.close);
}

async function withShop(work) {
  const shop = await serveShop();
  await work(shop).finally(shop.close);
}

function printStages() {
  const totals = {};
  for (const { timings } of storedSteps()) {
    for (const [stage, ms] of Object.entries(timings)) totals[stage] = (totals[stage] ?? 0) + ms;
  }
  const stages = Object.entries(totals).map(([stage, ms]) => `${stage} ${Math.round(ms / PAGES.length)}`);
  console.log(`  ms per page: ${stages.join(', ')}`);
}

async function againstPeers(urls) {
  const peers = ['plain', 'pa11y', 'lighthouse'].filter((name) => !values.without.includes(name));
  const { uxray, evaluate, plain, pa11y, lighthouse } = await race(
    {
      uxray: () => audit(urls),
      evaluate: () => node([CLI, 'evaluate', runDir], scratch),
      ...Object.fromEntries(peers.map((name) => [name, () => peer(name, urls)])),
    },
    rounds,
  );
  printStages();
  if (lighthouse) record('uxray / Lighthouse', uxray / lighthouse, 0.4, 0.14);
  if (plain) record('uxray / plain script', uxray / plain, 2, 1);
  if (pa11y) record('uxray / pa11y', uxray / pa11y, Number.POSITIVE_INFINITY, 1);
  record('evaluate / audit', evaluate / uxray, 0.2, 0.1);
}

async function recheck(urls) {
  const client = new Client({ name: 'bench', version: '1' });
  const env = { ...process.env, UXRAY_BROWSER: browser, UXRAY_LOCAL_ONLY: '1' };
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args: [CLI, 'mcp'],
      cwd: scratch,
      env,
      stderr: 'ignore',
    }),
  );
  const call = async (name, args) => {
    const reply = await client.callTool({ name, arguments: args });
    const text = reply.content.map((part) => part.text ?? '').join('\n');
    if (reply.isError) throw new Error(text);
    return text;
  };
  try {
    // The heaviest page, one of the middle and the lightest.
    for (const page of ['index', 'cards', 'login']) {
      const url = urls[PAGES.indexOf(page)];
      const found = await call('audit', {
        targets: [url],
        viewports: [`${VIEWPORT.width}x${VIEWPORT.height}`],
      });
      const fingerprints = found.match(/\b[0-9a-f]{16}\b/).slice(0, 1);
      const rivals = {
        [`recheck ${page}`]: () => call('recheck', { fingerprints }),
        plain: () => peer('plain', [url]),
      };
      const [warm, plain] = Object.values(await race(rivals, rounds));
      record(`recheck / plain script, ${page}`, warm / plain, 1, 0.5);
    }
  } finally {
    await client.close();
  }
}

async function help() {
  const { uxray, bare } = await race(
    { uxray: () => node([CLI, '--help']), bare: () => node(['-e', '0']) },
    7 * rounds,
  );
  record('uxray --help / node -e 0', uxray / bare, 3, 2);
}

async function moreNodes({ withNodes }) {
  const rivals = [2000, 20_000].map((count) => [`${count} nodes`, () => audit(withNodes(count))]);
  const [few, many] = Object.values(await race(Object.fromEntries(rivals), rounds));
  record('10 times the nodes', many / few, 12);
}

async function morePages({ withPages }) {
  const rivals = [5, 50].map((count) => [`${count} pages`, () => audit(withPages(count))]);
  const [few, many] = Object.values(await race(Object.fromEntries(rivals), rounds));
  record('10 times the pages', many / few, 12);
}

async function costOf(count, pageFlags) {
  let megabytes;
  const seconds = await secondsOf(async () => {
    const { stderr } = await node(['--import', beside('peak-memory.mjs'), ...auditArgs(pageFlags)], scratch);
    megabytes = Number(stderr.match(/peak kB (\d+)/)[1]) / 1024;
  });
  const seen = storedSteps().filter(({ outcome }) => outcome === 'seen').length;
  if (seen !== count) throw new Error(`${seen} of ${count} pages were audited.`);
  console.log(`  ${count} pages: ${seconds.toFixed(0)} s, at most ${megabytes.toFixed(0)} MB`);
  return { seconds, megabytes };
}

async function memory({ withPages }) {
  const few = await costOf(100, listed(withPages(100)));
  const many = await costOf(1000, listed(withPages(1000)));
  record('time, 1,000 pages / 100', many.seconds / few.seconds, 12);
  record('memory, 1,000 pages / 100', many.megabytes / few.megabytes, 1.5, 1);
  record('memory, 1,000 pages / 1 GB', many.megabytes / 1024, 1);
}

async function wholeSite({ withSitemap }) {
  const count = 10_000;
  const flags = ['--crawl', '--sitemap', withSitemap(count), '--max-pages', String(count)];
  const { megabytes } = await costOf(count, flags);
  record('memory, 10,000 pages / 1 GB', megabytes / 1024, 1);
}

const PARTS = {
  peers: () => withTemplate(againstPeers),
  recheck: () => withTemplate(recheck),
  help,
  nodes: () => withShop(moreNodes),
  pages: () => withShop(morePages),
  memory: () => withShop(memory),
  site: () => withShop(wholeSite),
};

try {
  if (values.help || !(rounds >= 1) || values.only.some((name) => !(name in PARTS))) {
    console.error(USAGE);
    process.exitCode = values.help ? 0 : 1;
  } else {
    console.log(`${availableParallelism()} cores, Node ${process.version}, ${browser}`);
    for (const name of values.only) {
      console.log(name);
      await PARTS[name]();
    }
    console.table(verdicts);
    process.exitCode = verdicts.every(({ holds }) => holds) ? 0 : 1;
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
