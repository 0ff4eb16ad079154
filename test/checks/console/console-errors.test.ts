import { expect, test } from 'vitest';
import { consoleErrors } from '../../../src/checks/console/console-errors.js';
import { lastingMessage, lastingPath } from '../../../src/checks/console/lasting-message.js';
import { testCheck } from '../../support/check.js';

const script = (code) => `<script>${code}</script>`;

testCheck(consoleErrors, {
  defects: {
    'an exception in a hashed bundle': {
      html: '<script src="/app-B7xQ9zKd.js"></script>',
      routes: { '/app-B7xQ9zKd.js': '\nnull.total' },
      found: {
        id: 'error-uncaught-exception',
        severity: 'high',
        locator: "Uncaught TypeError: Cannot read properties of null (reading 'total') @ app.js",
        summary: expect.stringContaining('at /app-B7xQ9zKd.js:2'),
      },
    },
    'a rejection that nothing handles': {
      html: script('Promise.reject(new Error("No basket"))'),
      found: { id: 'error-uncaught-exception' },
    },
    'a caught error that is logged twice, once': {
      html: script('for (const id of [17, 18]) console.error(new TypeError("No order " + id))'),
      found: { id: 'error-generic', locator: 'TypeError: No order # @ inline' },
    },
    'a 503, without the browser’s echo': {
      html: script('fetch("/api/orders/81?at=5", { method: "POST" })'),
      routes: { '/api/orders/81': (_request, response) => response.writeHead(503).end() },
      found: { id: 'error-http-5xx', status: 503, locator: 'POST /api/orders/#' },
    },
    'a dropped connection': {
      html: script('fetch("/api").catch(() => {})'),
      routes: { '/api': (request) => request.socket.destroy() },
      found: { id: 'error-request-failed' },
    },
    'a missing style sheet, once': {
      html: '<link rel="stylesheet" href="/app.css">',
      routes: {
        '/app.css': (_request, response) =>
          response.writeHead(404, { 'content-type': 'text/html' }).end('No'),
      },
      found: { id: 'error-http-4xx' },
    },
  },
  fine: {
    'tooling, warnings and logs': script(
      'console.error("[HMR] Update failed"); console.warn("Slow"); console.log("TypeError is a word")',
    ),
    'a missing favicon': { html: '', head: '<link rel="icon" href="/icon.png">' },
    'a request that the page cancels': {
      html: script('fetch("/slow", { signal: AbortSignal.timeout(50) }).catch(() => {})'),
      routes: { '/slow': () => {} },
    },
  },
});

test.each([
  ['http://a.test:81/assets/index-D4x_9aQ1.js?v=2', '/assets/index.js'],
  ['http://a.test/static/main.3f2a9c1b.chunk.js', '/static/main.chunk.js'],
  ['http://a.test/img/hero-2.png', '/img/hero-2.png'],
  ['http://a.test/js/user-settings.js', '/js/user-settings.js'],
  ['http://a.test/users/7b1e0c52-1111-4222-8333-944444444444/', '/users/#'],
])('%s lasts as %s', (url, path) => expect(lastingPath(url)).toBe(path));

test('a message loses its host, numbers and stack', () => {
  expect(lastingMessage('Took 81 ms for http://localhost:4100/api/cart?id=3\n  at x')).toBe(
    'Took # ms for /api/cart',
  );
});
