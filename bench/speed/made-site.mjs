// A shop of any size, with a few faults on each page, for seeing how time and memory grow.
import { createServer } from 'node:http';

const STYLE = `body{margin:0;font:16px/1.5 sans-serif}nav,main{padding:16px}nav a{display:inline-block;padding:8px}
ul{display:grid;grid-template-columns:repeat(4,1fr);gap:16px;padding:0;list-style:none}
li{border:1px solid #ccc;padding:16px}h2{margin:0;font-size:18px}small{color:#999}button{padding:8px}`;

/** Ten nodes, text included. */
const card = (name) =>
  `<li><h2>Tea ${name}</h2><p>Picked by hand. <small>In stock</small></p><button>Add tea ${name}</button><hr></li>`;

const pageOf = (id, cards) => `<!doctype html><html lang="en"><meta charset="utf-8"><title>Shelf ${id}</title>
<meta name="viewport" content="width=device-width"><link rel="icon" href="data:,"><style>${STYLE}</style>
<nav><a href="/0">Home</a><a href="/1">Offers</a></nav><main><h1>Shelf ${id}</h1>
<ul>${Array.from({ length: cards }, (_, index) => card(`${id}-${index}`)).join('')}</ul></main>`;

const addressesOf = (origin, count) => Array.from({ length: count }, (_, index) => `${origin}/${index}`);

export async function serveShop() {
  const server = createServer(({ url }, response) => {
    const { pathname, searchParams } = new URL(url, 'http://shop');
    if (pathname === '/sitemap.txt') {
      response.end(addressesOf(origin, Number(searchParams.get('pages'))).join('\n'));
      return;
    }
    response.writeHead(200, { 'content-type': 'text/html' });
    response.end(pageOf(pathname.slice(1), Number(searchParams.get('nodes') ?? 80) / 10));
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const origin = `http://127.0.0.1:${server.address().port}`;
  return {
    withNodes: (count) => [`${origin}/0?nodes=${count}`],
    withPages: (count) => addressesOf(origin, count),
    withSitemap: (count) => `${origin}/sitemap.txt?pages=${count}`,
    close: () => server.close(),
  };
}
