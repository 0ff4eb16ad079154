import { buildSync } from 'esbuild';
import { expect, test } from 'vitest';
import { auditNow } from '../support/audit.js';
import { tempDir } from '../support/files.js';
import { page, serve } from '../support/site.js';
import { openForCauses } from './support.js';

/** A minified bundle in which `.card`'s width comes from line 5 of src/card.css. */
function bundle(sourcemap) {
  const absWorkingDir = tempDir({
    'src/app.css': '@import "./card.css";\nbody { color: #111 }',
    'src/card.css': '/* Cards */\n\n.card {\n  padding: 1px;\n  width: 900px;\n}',
  });
  const options = { entryPoints: ['src/app.css'], outdir: 'dist', bundle: true, minify: true, write: false };
  const { outputFiles } = buildSync({ ...options, absWorkingDir, sourcemap });
  return Object.fromEntries(
    outputFiles.map(({ path, text }) => [path.endsWith('.map') ? 'map' : 'css', text]),
  );
}

const HTML = page('<section data-testid="plan"><p class="card">Plans</p></section>', {
  head: '<link rel="stylesheet" href="/dist/app.css">',
});
const MAPPED = { declaration: 'width: 900px', selector: '.card', file: 'src/card.css', line: 5 };
const UNMAPPED = { ...MAPPED, file: 'dist/app.css', line: 1 };

test("an audit loads a map once for all its pages, with the user's headers", async () => {
  const { css, map } = bundle('linked');
  const site = await serve({ '/': HTML, '/two': HTML, '/dist/app.css': css, '/dist/app.css.map': map });
  const { findings } = await auditNow([site.url(), site.url('/two')], {
    headers: { 'X-Preview': 'yes' },
    checks: { 'axe-violations': false },
  });

  expect(findings.find(({ checkId }) => checkId === 'sideways-scroll').cause).toEqual({
    ...MAPPED,
    testId: 'plan',
  });
  const loads = site.requests.filter(({ url }) => url.endsWith('.map'));
  expect(loads.map(({ headers }) => headers['x-preview'])).toEqual(['yes']);
});

test('a map is used when it can be had, and the page never learns of it', async () => {
  const { css, map } = bundle('linked');
  const elsewhere = await serve({ '/app.css.map': map });
  const strict = (_request, response) =>
    response
      .writeHead(200, { 'content-type': 'text/html', 'content-security-policy': "connect-src 'none'" })
      .end(HTML);
  const cases = {
    inline: [{ '/dist/app.css': bundle('inline').css }, MAPPED],
    'linked, under a strict policy': [{ '/': strict, '/dist/app.css.map': map }, MAPPED],
    webpack: [{ '/dist/app.css.map': map.replace('../src/card', 'webpack://shop/./src/card') }, MAPPED],
    missing: [{}, UNMAPPED],
    'not a map': [{ '/dist/app.css.map': '<!doctype html>' }, UNMAPPED],
    'on another origin': [
      { '/dist/app.css': css.replace('app.css.map', elsewhere.url('/app.css.map')) },
      UNMAPPED,
    ],
    'redirected to another origin': [
      {
        '/dist/app.css.map': (_request, response) =>
          response.writeHead(302, { location: elsewhere.url('/app.css.map') }).end(),
      },
      UNMAPPED,
    ],
  };
  for (const [name, [routes, expected]] of Object.entries(cases)) {
    const { declarationOf, tab } = await openForCauses({ '/': HTML, '/dist/app.css': css, ...routes });
    const traffic = structuredClone(tab.traffic);
    expect.soft(await declarationOf('.card', 'width'), name).toEqual(expected);
    // A round trip through the page lets any event arrive.
    await tab.page.title();
    expect.soft(tab.traffic, name).toEqual(traffic);
  }
  expect(elsewhere.requests).toEqual([]);
});
