// Local pages are served over HTTP, since `file:` pages cannot load modules or fetch.

import { once } from 'node:events';
import { open } from 'node:fs/promises';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join, relative, sep } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { lookup } from 'mrmime';
import { isWithin } from '../../io/paths.js';
import { kindOfPath } from '../../io/read.js';

/** The standard wants the declaration in the first 1,024 bytes, but browsers read on through a long head. */
const CHARSET_SCAN_BYTES = 64 * 1024;
const DECLARES_CHARSET = /<meta\s[^>]*charset\s*=|^<\?xml[^>]*encoding/i;

export interface StaticServer {
  /** Where a file under the root is served. */
  addressOf(file: string): string;
  close(): Promise<void>;
}

/** Names that start with a dot stay private, other than those on the way to something that the user named. */
function isPublic(path: string, named: readonly string[]): boolean {
  const isPlain = (part: string) => part === '..' || !part.startsWith('.');
  return named.some((start) => relative(start, path).split(sep).every(isPlain));
}

async function sendFile(path: string, response: ServerResponse): Promise<void> {
  const file = await open(path);
  try {
    let type = lookup(path.toLowerCase()) ?? 'application/octet-stream';
    if (type.includes('html')) {
      const { buffer } = await file.read(Buffer.alloc(CHARSET_SCAN_BYTES), 0, CHARSET_SCAN_BYTES, 0);
      // A charset in the header would overrule the page's own.
      if (!DECLARES_CHARSET.test(buffer.toString('latin1'))) type += '; charset=utf-8';
    }
    response.writeHead(200, { 'content-type': type, 'content-length': (await file.stat()).size });
    await pipeline(file.createReadStream({ start: 0, autoClose: false }), response);
  } finally {
    await file.close();
  }
}

/** Serves `root` on loopback. `named` are the files and folders under it that the user asked for. */
export async function serveFolder(root: string, named: readonly string[]): Promise<StaticServer> {
  async function answer(request: IncomingMessage, response: ServerResponse): Promise<unknown> {
    const { pathname, search } = new URL(`http://host${request.url}`);
    const path = join(root, decodeURIComponent(pathname));
    if (isWithin(root, path) && isPublic(path, named)) {
      const isFolder = (await kindOfPath(path)) === 'folder';
      if (isFolder && !pathname.endsWith('/')) {
        return response.writeHead(302, { location: `./${pathname.split('/').at(-1)}/${search}` }).end();
      }
      for (const file of isFolder ? [join(path, 'index.html')] : [path, `${path}.html`]) {
        if ((await kindOfPath(file)) === 'file') return sendFile(file, response);
      }
    }
    return response.writeHead(404, { 'content-type': 'text/plain' }).end('Not found');
  }

  const server = createServer((request, response) => {
    answer(request, response).catch((error) => {
      if (response.headersSent) response.destroy();
      else response.writeHead(error instanceof URIError ? 400 : 403).end('Cannot be read');
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  return {
    addressOf: (file) =>
      `http://127.0.0.1:${port}/${relative(root, file).split(sep).map(encodeURIComponent).join('/')}`,
    async close() {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await closed;
    },
  };
}
