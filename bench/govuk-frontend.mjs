// Audits the examples of GOV.UK Frontend's components, which are built and tested for accessibility.
// A finding of uxray's own accessibility checks above `low` there is most likely a false alarm.
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { serveFolder } from '../dist/drivers/sites/static-server.js';
import { audit } from '../dist/index.js';
import { install, SOURCES } from './sources.mjs';

const USAGE = `Usage: node bench/govuk-frontend.mjs --out RUN [--component TEXT]... [--sites DIR] [--viewport WxH]... [--no-probes]
  --component  only components whose name has this in it, such as "date"
  --sites      keep the unpacked package here for the next run`;

/** These rules are about a whole page, and a page of forty examples of one component is not one that it is made for. */
const OF_THE_GALLERY = /^axe-(landmark-.*|heading-order|region|skip-link)$/;
/** The attributes that hold ids, or the name of a set of fields. */
const REFERENCE = /\b(id|for|name|aria-(?:controls|describedby|labelledby)|data-aria-controls)="([^"]+)"/g;

const { values } = parseArgs({
  options: {
    out: { type: 'string' },
    component: { type: 'string', multiple: true, default: [''] },
    sites: { type: 'string' },
    viewport: { type: 'string', multiple: true },
    'no-probes': { type: 'boolean', default: false },
  },
});
if (!values.out) {
  console.error(USAGE);
  process.exit(1);
}

/** Examples reuse their ids, so each gets its own prefix. Those that are made for a dark ground get one. */
function exampleOf({ name, html }, place) {
  const prefixed = (ids) => ids.replace(/\S+/g, (id) => `e${place}-${id}`);
  const own = html
    .replace(REFERENCE, (_, attribute, ids) => `${attribute}="${prefixed(ids)}"`)
    .replace(/\bhref="#([^"]+)"/g, (_, id) => `href="#${prefixed(id)}"`);
  const ground = /--inverse\b/.test(html) ? 'background:#1d70b8;' : '';
  const title = name.replace(/[<&]/g, ' ');
  return `<h2 class="govuk-heading-s">${title}</h2>\n<div style="${ground}position:relative;padding:15px 0;margin-bottom:30px">${own}</div>`;
}

const pageOf = (component, examples) => `<!doctype html>
<html lang="en" class="govuk-template">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Examples of ${component}</title>
<link rel="stylesheet" href="/govuk-frontend.min.css">
<body class="govuk-template__body js-enabled govuk-frontend-supported">
<div class="govuk-width-container"><main id="content" class="govuk-main-wrapper">
<h1 class="govuk-heading-xl">Examples of ${component}</h1>
${examples.map(exampleOf).join('\n')}
</main></div>
<script type="module">import { initAll } from '/govuk-frontend.min.js'; initAll();</script>`;

/** A page for each component. Hidden fixtures are the package's unit tests, with options left out on purpose. */
function writePages(root) {
  return readdirSync(join(root, 'components'))
    .filter((component) => values.component.some((text) => component.includes(text)))
    .flatMap((component) => {
      const file = join(root, 'components', component, 'fixtures.json');
      if (!existsSync(file)) return [];
      const examples = JSON.parse(readFileSync(file, 'utf8')).fixtures.filter(({ hidden }) => !hidden);
      const path = join(root, `examples-${component}.html`);
      writeFileSync(path, pageOf(component, examples));
      return [path];
    });
}

const folder = values.sites ?? mkdtempSync(join(tmpdir(), 'uxray-govuk-'));
let server;
try {
  const root = install(
    SOURCES.find(({ name }) => name === 'govuk'),
    folder,
  );
  server = await serveFolder(root, [root]);
  const urls = writePages(root).map((path) => server.addressOf(path));
  const { findings, run } = await audit(urls, {
    out: values.out,
    config: false,
    localOnly: true,
    viewports: values.viewport,
    probes: !values['no-probes'],
    onProgress: ({ kind, done, total }) => kind === 'step' && console.error(`${done}/${total}`),
  });
  const blocked = run.steps.filter((step) => step.blocker);
  for (const { url, blocker } of blocked) console.error(`Not seen: ${url}: ${blocker.note}`);

  const aboveLow = findings.filter(
    ({ category, severity, checkId }) =>
      category === 'accessibility' && severity !== 'low' && !OF_THE_GALLERY.test(checkId),
  );
  for (const { severity, checkId, summary, occurrences } of aboveLow) {
    const [{ url, selector }] = occurrences;
    console.log(
      `${severity} ${checkId} ${url.replace(/.*examples-|\.html$/g, '')} ${selector}\n  ${summary}`,
    );
  }
  const own = aboveLow.filter(({ source }) => source !== 'axe');
  console.log(
    `Above low on ${urls.length} pages: ${own.length} of uxray's own, ${aboveLow.length - own.length} of axe's.`,
  );
  if (own.length + blocked.length > 0) process.exitCode = 1;
} finally {
  await server?.close();
  if (!values.sites) rmSync(folder, { recursive: true, force: true });
}
