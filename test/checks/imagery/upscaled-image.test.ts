import { upscaledImage } from '../../../src/checks/imagery/upscaled-image.js';
import { testCheck } from '../../support/check.js';
import { chequers, gradient, photo } from '../../support/pictures.js';

const DOT =
  '<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8" viewBox="0 0 8 8"><circle cx="4" cy="4" r="2"/></svg>';
const routes = {
  '/small.png': await photo(40, 30),
  '/large.png': await photo(240, 180),
  '/fade.png': await gradient(30, 30),
  '/art.png': await chequers(16),
  '/badge': (_request, response) => response.writeHead(200, { 'content-type': 'image/svg+xml' }).end(DOT),
};
const img = (src, more = '') => `<img src="${src}" alt="" width="240" ${more}>`;

testCheck(upscaledImage, {
  defects: {
    'a preview, smooth or in hard squares': {
      html: img('/small.png', 'id="a"') + img('/small.png', 'id="b" style="image-rendering:pixelated"'),
      routes,
      found: [{ target: '#a', scale: 6, fileWidthPx: 40 }, '#b'],
    },
    'a thumbnail that covers a hero': {
      html: '<div id="hero" style="height:300px;background:linear-gradient(#0003,#0003),url(/small.png) center/cover"><h2>Ferns</h2></div>',
      routes,
      found: '#hero',
    },
  },
  fine: {
    'a dense source, a drawing with no extension, and pixel art': {
      html: `<img srcset="/large.png 4x" width="240">${img('/badge')}${img('/art.png', 'style="image-rendering:pixelated"')}`,
      routes,
    },
    'a blurred backdrop, a tile, and a gradient under text': {
      html: `${img('/small.png', 'style="filter:blur(8px)"')}<div style="height:99px;background:url(/small.png)"></div>
        <div style="width:300px;background:url(/fade.png) 0 0/cover">${'Hardy plants for shade. '.repeat(12)}</div>`,
      routes,
    },
  },
});
