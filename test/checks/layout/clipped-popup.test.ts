import { clippedPopup } from '../../../src/checks/layout/clipped-popup.js';
import { clippedText } from '../../../src/checks/typography/clipped-text.js';
import { testCheck } from '../../support/check.js';

const ITEMS = '<a href="/a">Rename</a><br><a href="/b">Move</a><br><a href="/c">Delete</a>';
const menu = (id) =>
  `<div style="position:relative"><button aria-expanded="true">Edit</button><div id="${id}" style="position:absolute;top:100%;background:#eee">${ITEMS}</div></div>`;
const card = (style, html) => `<div style="width:300px;margin-bottom:90px;${style}">${html}</div>`;

testCheck([clippedPopup, clippedText], {
  defects: {
    'an unnamed menu that starts inside the last cell of a scrolling table': {
      html: card(
        'overflow-x:auto',
        `<table><tr><td style="position:relative;padding:20px;width:120px">Fern<div id="a" style="position:absolute;top:45px;background:#eee">${ITEMS}</div></table>`,
      ),
      found: '#a',
    },
    'menus in a card, a bar and a table wrapper': {
      html:
        card('height:58px;overflow:hidden', menu('a')) +
        card('overflow:hidden', menu('b')) +
        card('overflow-x:auto', menu('c')),
      found: ['#a', { target: '#b', hiddenPercent: 100 }, '#c'],
    },
    'a tooltip at the side of a card': {
      html: card(
        'position:relative;height:60px;overflow:hidden',
        'Total<span id="tip" role="tooltip" style="position:absolute;left:240px;white-space:nowrap;background:#ddd">Before tax and shipping</span>',
      ),
      found: { target: '#tip', id: 'clipped-popup', severity: 'medium' },
    },
  },
  fine: {
    'menus that escape, that scrolling reaches, or that are closed':
      card(
        'overflow:hidden',
        `Edit<div role="menu" style="position:absolute;background:#eee">${ITEMS}</div>`,
      ) +
      card('height:58px;overflow:auto', `${menu('a')}<div style="height:200px"></div>`) +
      card(
        'position:relative;overflow:hidden',
        `Edit<div role="menu" style="position:absolute;top:100%;background:#eee">${ITEMS}</div>`,
      ),
  },
});
