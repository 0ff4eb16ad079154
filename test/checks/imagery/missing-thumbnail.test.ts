import { consoleErrors } from '../../../src/checks/console/console-errors.js';
import { brokenImage } from '../../../src/checks/imagery/broken-image.js';
import { missingThumbnail } from '../../../src/checks/imagery/missing-thumbnail.js';
import { svg } from '../../support/audit.js';
import { testCheck } from '../../support/check.js';

const routes = { '/a.svg': svg('green'), '/pixel.svg': svg('none', 1, 1) };
const head =
  '<style>.row{display:flex}.card{width:120px}.frame{height:100px;background:#eee}img{width:100px}</style>';
const image = (n) => `<img src="/a.svg?${n}" alt="">`;
const framed = (inner, id = '') =>
  `<div class="card"><div id="${id}" class="frame">${inner}</div><h3>Fern</h3></div>`;
const row = (odd, card = framed) => `<div class="row">${card(image(1))}${odd}${card(image(2))}</div>`;
const bare = (inner, id = '') => `<div id="${id}" class="card">${inner}<h3>Fern</h3><p>Likes shade</p></div>`;
const tile = (url, id = '') => `<div id="${id}" class="card frame" style="background-image:${url}"></div>`;
const on = (html, found) => ({ html, head, routes, found });

testCheck([missingThumbnail, brokenImage, consoleErrors], {
  defects: {
    'never loaded, a placeholder pixel, and removed from its frame': on(
      row(framed('<img data-src="/a.svg" alt="">', 'a')) +
        row(framed('<img id="b" src="/pixel.svg" alt="">')) +
        row(framed('', 'c')),
      ['#a', '#b', '#c'],
    ),
    'a card with no image, and a tile with no background': on(
      `${row(bare('', 'a'), bare)}<div class="row">${tile('url(/a.svg?1)')}${tile('none', 'b')}${tile('url(/a.svg?2)')}</div>`,
      ['#a', '#b'],
    ),
    'a strip in which one picture is low and one item has initials': on(
      `<div class="row">${framed(image(1))}${framed('<img src="/a.svg" height="20">')}${framed('SR')}${framed('<img alt="">', 'a')}</div>`,
      '#a',
    ),
    'a broken image, once': on(row(framed('<img id="a" src="/gone.png" alt="Fern">')), {
      target: '#a',
      id: 'broken-image',
    }),
  },
  fine: {
    'initials, an icon and a filler': on(
      row(framed('SR')) +
        row(framed('<svg width="20" height="20"><circle r="9"/></svg>')) +
        row('<div class="card"></div>'),
    ),
    'posts of which one is text only, and a gap among ticks': on(
      `<div>${bare(image(1))}${bare('')}${bare(image(2))}</div>
      <table>${[1, 1, 0, 1].map((has) => `<tr><td>Plan</td><td>${has ? '<img src="/a.svg" style="width:30px" alt="Yes">' : ''}</td></tr>`).join('')}</table>`,
    ),
    'a later slide that waits for its turn': on(
      `<div class="row" style="width:240px;overflow:auto"><style>.card{flex:none}</style>${framed(image(1))}${framed(image(2))}${framed('<img data-src="/a.svg">')}</div>`,
    ),
  },
});
