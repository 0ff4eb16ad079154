// Keeps a run and a baseline of today's formats under test/fixtures/stored/<name>, for later releases to open.
// Add one whenever a format's version rises, and never write an old one again.
import { cpSync, existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { acceptBaseline, audit } from '../dist/index.js';

const target = fileURLToPath(new URL(`../test/fixtures/stored/${process.argv[2]}`, import.meta.url));
if (!process.argv[2] || existsSync(target)) {
  console.error('Usage: node scripts/store-fixture.mjs NAME, with a name that is not yet taken');
  process.exit(1);
}

const pageWith = (style) => `<!doctype html><html lang="en"><meta charset="utf-8"><title>Tea shop</title>
<meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">
<style>body{font:16px/1.5 "Liberation Sans",sans-serif}button{padding:8px;outline:none}
.note{color:#aaa}.offer{width:500px;background:#efe}${style}</style>
<main><h1>Tea shop</h1><p class="note">Picked in spring.</p><p class="offer">Two tins for $NaN</p>
<button onclick="basket.textContent = 'One tin in your basket'">Add a tin</button><p id="basket" role="status"></p></main>
<script>console.error('The price list is missing')</script>`;

let page = pageWith('');
const server = createServer((_, response) =>
  response.writeHead(200, { 'content-type': 'text/html' }).end(page),
);
await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
const baseUrl = `http://127.0.0.1:${server.address().port}/`;
const cwd = mkdtempSync(join(tmpdir(), 'uxray-fixture-'));
try {
  writeFileSync(join(cwd, 'buy.yaml'), 'name: buy\nsteps:\n  - goto: /\n  - click: Add a tin\n');
  const options = { cwd, env: {}, baseUrl, journeys: 'buy.yaml', viewports: '360x300', localOnly: true };
  await audit('/', options);
  const { dir } = await acceptBaseline(undefined, { cwd });
  page = pageWith('h1{color:darkgreen}');
  const { runDir } = await audit('/', { ...options, baseline: 'main', out: 'run' });
  // It is made anew from the rest, and is larger than all of that.
  rmSync(join(runDir, 'report.html'));
  cpSync(runDir, join(target, 'run'), { recursive: true });
  cpSync(dir, join(target, 'baseline'), { recursive: true });
} finally {
  server.close();
  rmSync(cwd, { recursive: true });
}
