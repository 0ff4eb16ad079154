import { expect, test } from 'vitest';
import { auditNow } from '../support/audit.js';
import { page, serve } from '../support/site.js';

test('elements of one colour share a cause only where they share its rule, on any page of a run', async () => {
  const library = await serve({ '/library.css': '.loud { color: #aaa !important }' });
  const head = `<link rel="stylesheet" href="/app.css"><link rel="stylesheet" href="${library.url('/library.css')}">`;
  const site = await serve({
    '/app.css': `.faint, .muted { color: #aaa }
      .faint + .next { color: #aaa }
      .box { color: #aaa }
      .box .heir { color: inherit }
      @media (min-width: 5000px) { .wide { color: #aaa !important } }`,
    '/first': page(
      `<p id="first" class="faint">One</p><p id="sibling" class="next">Two</p><p id="listed" class="muted wide">Three</p>
      <div class="box"><p id="heir" class="heir">Four</p></div><style>.own { color: #aaa }</style><p id="local" class="own">Five</p>`,
      { head },
    ),
    '/second': page(
      `<p id="again" class="muted">Six</p><div class="faint"><p id="orphan" class="heir">Seven</p></div>
      <style>.own { color: #aaa }</style><p id="native" class="own">Eight</p><p id="inline" class="faint" style="color: #aaa">Nine</p>
      <p id="overruled" class="muted loud">Ten</p>`,
      { head },
    ),
  });
  const { findings } = await auditNow([site.url('/first'), site.url('/second')], {
    probes: false,
    concurrency: 1,
  });
  const causes = findings
    .filter(({ checkId }) => checkId === 'axe-color-contrast')
    .map(({ occurrences, cause }) => [occurrences[0].selector, `${cause.selector} in ${cause.file}`]);
  expect(Object.fromEntries(causes)).toEqual({
    '#first': '.faint in app.css',
    '#sibling': '.faint + .next in app.css',
    '#listed': '.muted in app.css',
    '#heir': '.box in app.css',
    '#local': '.own in first',
    '#again': '.muted in app.css',
    '#orphan': '.faint in app.css',
    '#native': '.own in second',
    '#overruled': expect.stringMatching(/^.loud in .*library.css$/),
    '#inline': 'undefined in undefined',
  });
});
