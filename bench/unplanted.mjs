// Audits real pages in which nothing was planted. Every visual finding there is a real fault or a false alarm.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { audit } from '../dist/index.js';
import { pageNameOf, SOURCES, serve } from './sources.mjs';

const USAGE = `Usage: node bench/unplanted.mjs --out RUN [--set practice|held-out|all] [--page TEXT]... [--sites DIR] [--viewport WxH]... [--axe] [--sweep]
  --page   only pages whose name has this in it, such as "tabler/"
  --sweep  also look at every width
  --sites  keep the unpacked packages here for the next run`;

const { values } = parseArgs({
  options: {
    out: { type: 'string' },
    set: { type: 'string', default: 'practice' },
    page: { type: 'string', multiple: true, default: [''] },
    sites: { type: 'string' },
    viewport: { type: 'string', multiple: true },
    axe: { type: 'boolean', default: false },
    sweep: { type: 'boolean', default: false },
  },
});
const sources = SOURCES.filter(({ set }) => values.set === 'all' || set === values.set);
if (!values.out || sources.length === 0) {
  console.error(USAGE);
  process.exit(1);
}

const folder = values.sites ?? mkdtempSync(join(tmpdir(), 'uxray-unplanted-'));
let site;
try {
  site = await serve(sources, folder);
  const urls = site.urls.filter((url) => values.page.some((text) => pageNameOf(url).includes(text)));
  const { findings, run, runDir } = await audit(urls, {
    out: values.out,
    config: false,
    localOnly: true,
    viewports: values.viewport,
    sweep: values.sweep,
    checks: { 'axe-violations': values.axe },
    onProgress: ({ kind, done, total, url, viewport }) =>
      kind === 'step' && console.error(`${done}/${total} ${pageNameOf(url)} ${viewport}`),
  });
  for (const { url, blocker } of run.steps.filter((step) => step.blocker)) {
    console.error(`Not seen: ${pageNameOf(url)}: ${blocker.note}`);
    process.exitCode = 1;
  }
  console.log(
    `${findings.length} findings on ${urls.length} pages. To see them: node bench/crops.mjs ${runDir}`,
  );
} finally {
  await site?.close();
  if (!values.sites) rmSync(folder, { recursive: true, force: true });
}
