import { createServer } from 'node:http';
import { extname } from 'node:path';
import { onTestFinished } from 'vitest';

const TYPES = {
  '.css': 'text/css',
  '.js': 'text/javascript',
  '.json': 'application/json',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
  '.woff2': 'font/woff2',
};

/** A document that no check objects to, around the given content of `<main>`. */
export function page(main, { head = '', root = 'lang="en"' } = {}) {
  return `<!doctype html><html ${root}><head><meta charset="utf-8"><title>Test</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>body{margin:0;font:16px/1.4 "Liberation Sans",Arial,sans-serif}h1{margin:0;font-size:24px}</style>${head}</head>
<body><main><h1>Test page</h1>${main}</main></body></html>`;
}

/** Serves `routes` (a path to a body, or to a request handler) on loopback. Anything else is a 404. */
export async function startSite(routes) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request);
    const { pathname } = new URL(request.url, 'http://site');
    const route = routes[pathname];
    if (typeof route === 'function') return route(request, response);
    if (route === undefined) return response.writeHead(404).end('Not found');
    response.writeHead(200, { 'content-type': TYPES[extname(pathname)] ?? 'text/html; charset=utf-8' });
    response.end(route);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const { port } = server.address();
  const close = () => {
    server.closeAllConnections();
    server.close();
  };
  return { port, requests, close, url: (path = '/') => `http://127.0.0.1:${port}${path}` };
}

/** `startSite` for the length of the running test. */
export async function serve(routes) {
  const site = await startSite(routes);
  onTestFinished(site.close);
  return site;
}
