import { sidewaysScroll } from '../../../src/checks/viewport/sideways-scroll.js';
import { PHONE } from '../../support/browser.js';
import { testCheck } from '../../support/check.js';

const onPhone = (html, rest = {}) => ({ html, viewport: PHONE, ...rest });

testCheck(sidewaysScroll, {
  defects: {
    'a fixed-width card, reported once': onPhone('<div id="card" style="width:455px"><p>Plans</p></div>', {
      found: { target: '#card', overflowPx: 80, severity: 'high' },
    }),
    'a wide box, but not the spaces that hang from wrapped code': onPhone(
      `<div id="card" style="width:900px">Plans</div><pre style="white-space:pre-wrap">a${' '.repeat(60)}b</pre>`,
      { found: '#card' },
    ),
    'a word that cannot break': onPhone(`<p id="word">${'W'.repeat(40)}</p>`, { found: '#word' }),
    'a wobble': onPhone('<div id="row" style="margin-right:-12px">Row</div>', {
      found: { target: '#row', overflowPx: 12, severity: 'medium' },
    }),
    'the table that forces a flex item wide': onPhone(
      '<div style="display:flex"><div><div style="padding:9px"><table id="t" style="min-width:600px"><tr><td>Q1</table></div></div></div>',
      { found: '#t' },
    ),
    'a row of chips, once': onPhone(
      `<div id="row" style="display:flex">${'<b style="flex:0 0 150px">Chip</b>'.repeat(6)}</div>`,
      {
        found: { target: '#row', overflowPx: 525 },
      },
    ),
    'a right-to-left page': onPhone('<div id="card" style="width:455px">خطط</div>', {
      root: 'lang="ar" dir="rtl"',
      found: { target: '#card', overflowPx: 80 },
    }),
    'an absolute menu that escapes a static clip': onPhone(
      '<div style="overflow:hidden"><div id="menu" style="position:absolute;left:300px;width:200px">Menu</div></div>',
      { found: { target: '#menu', overflowPx: 125 } },
    ),
  },
  fine: {
    'a card that shrinks': onPhone('<div style="width:455px;max-width:100%">Plans</div>'),
    'a table in its own scroller': onPhone(
      '<div style="overflow:auto"><table width="600"><tr><td>Q1</table></div>',
    ),
    'a fixed drawer parked off screen': onPhone(
      '<div style="position:fixed;left:100%;width:300px">Menu</div>',
    ),
    'a page that locks sideways scrolling': onPhone('<div style="width:455px">Plans</div>', {
      head: '<style>body{overflow-x:hidden}</style>',
    }),
  },
});
