// Pages that start soundly and end up as something else.
import { expect, test } from 'vitest';
import { capture } from '../../src/workflows/capture.js';
import { auditNow } from '../support/audit.js';
import { tempDir } from '../support/files.js';
import { page, serve } from '../support/site.js';

const leadsTo = (address) => page(`<script>setTimeout(() => { location = '${address}' }, 100)</script>`);
const answer = (status, headers, body) => (_request, response) =>
  response.writeHead(status, headers).end(body);

test('the browser’s own pages and late error pages are neither audited nor captured', async () => {
  const site = await serve({
    '/reset': (request) => request.socket.destroy(),
    '/data.json': '{"a":1}',
    '/report': answer(200, { 'content-type': 'application/pdf' }, '%PDF-1.4'),
    '/archive': answer(200, { 'content-type': 'application/zip' }, 'PK'),
    '/nothing': answer(204, {}),
    '/to-reset': leadsTo('/reset'),
    '/to-missing': leadsTo('/missing'),
    '/to-blank': leadsTo('about:blank'),
    '/thanks': leadsTo('/archive'),
    '/stays': leadsTo('/nothing'),
  });
  const kinds = {
    '/to-reset': 'navigation_failed',
    '/to-missing': 'http_error',
    '/to-blank': 'download',
    '/data.json': 'download',
    '/report': 'download',
    '/thanks': undefined,
    '/stays': undefined,
  };
  const { run, findings } = await auditNow(Object.keys(kinds).map(site.url));
  expect(Object.fromEntries(run.steps.map(({ route, blocker }) => [route, blocker?.kind]))).toEqual(kinds);
  expect(findings).toEqual([]);

  expect((await capture(site.url('/to-reset'), { cwd: tempDir() })).blockers).toEqual([
    { kind: 'navigation_failed', note: expect.stringContaining(`Cannot open ${site.url('/reset')}`) },
  ]);
});
