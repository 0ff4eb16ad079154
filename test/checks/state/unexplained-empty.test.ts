import { unexplainedEmpty } from '../../../src/checks/state/unexplained-empty.js';
import { testCheck } from '../../support/check.js';

const HEAD = '<thead><tr><th>Order<th>Total</thead>';
const card = (html, attrs = '') =>
  `<div ${attrs} style="margin:8px;padding:12px;border:1px solid #ccc"><h2>Orders</h2>${html}</div>`;

testCheck(unexplainedEmpty, {
  defects: {
    'a card with only its title left': {
      html: card('<div style="height:160px"></div>', 'id="a"'),
      found: { target: '#a', items: 0 },
    },
    'tables with only a header': {
      html:
        card(
          `<table id="a">${HEAD}<tbody></tbody></table><p>Showing 1 to 10 of 57</p><button>Next</button>`,
        ) +
        card(`<table id="b">${HEAD}<tr hidden><td>A1<td>5<tr><td colspan="2" height="60"></table>`) +
        card(
          '<div id="c" role="grid"><div role="row"><b role="columnheader">Name</b> <b role="columnheader">Size</b></div></div>',
        ),
      found: [{ target: '#a', columns: 2 }, '#b', '#c'],
    },
    'titled lists with no items': {
      html:
        card('<ul></ul><a href="/all">View all</a>', 'id="a"') +
        card('<div id="b" class="order-list" style="height:120px"></div>'),
      found: ['#a', { target: '#b', items: 0 }],
    },
  },
  fine: {
    'a title over drawn bars, over a canvas, on a coloured tile, and at the foot of a tile': [
      card('<div style="height:160px;width:30px;background:#06c"></div>'),
      card('<canvas></canvas>'),
      '<div style="height:200px;background:#c26"><h2>Offers</h2></div>',
      '<div style="padding:140px 8px;border:1px solid"><h2>Welcome</h2></div>',
    ].join(''),
    'explained, in any words, or loading': [
      card(`<table>${HEAD}<tr><td colspan="2">Nothing matches</table>`),
      card(`<table>${HEAD}</table><p>Tilauksia ei ole.</p>`),
      card(`<p>No orders yet</p><table>${HEAD}</table>`),
      card(`<table>${HEAD}</table><progress></progress>`),
      card('<ul></ul><p>You are all caught up.</p>'),
      card('<ul aria-busy="true" style="height:80px"></ul>'),
    ].join(''),
    'a header apart from its rows, a sheet to fill in, suggestions, and a folded list': [
      card(`<div><table>${HEAD}</table></div><div><table><tr><td>1001<td>5</table></div>`),
      card(`<table>${HEAD}<tr><td height="30"><td><tr><td height="30"><td></table>`),
      card('<input aria-label="Find"><ul></ul>'),
      card('<ul><li hidden>One</ul>'),
    ].join(''),
  },
});
