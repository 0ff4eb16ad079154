import { escapesContainer } from '../../../src/checks/viewport/escapes-container.js';
import { svg } from '../../support/audit.js';
import { testCheck } from '../../support/check.js';

const card = (content, style = '') =>
  `<div id="card" style="width:240px;margin:40px;padding:12px;border:1px solid #999;${style}">${content}</div>`;
const routes = { '/a.svg': svg('teal', 400, 60) };

testCheck(escapesContainer, {
  defects: {
    'a chart that is wider than its card': {
      html: '<div style="width:300px;border:1px solid #ccc"><canvas id="a" width="500"></canvas></div>',
      found: '#a',
    },
    'a photo without max-width': {
      html: card('<div><img id="photo" src="/a.svg" alt="A"></div>'),
      routes,
      found: { target: '#photo', escapePx: 147, side: 'right' },
    },
    'an address that cannot break': {
      html: card(`<p id="mail">${'long'.repeat(12)}@example.com</p>`),
      found: '#mail',
    },
    'text out of a fixed height': {
      html: card('One<br>Two<br>Three<br>Four', 'height:30px'),
      found: { target: '#card', side: 'bottom' },
    },
    'a label out of its button, right to left': {
      html: '<button id="b" style="width:60px;margin:60px;white-space:nowrap">احفظ جميع التغييرات الآن</button>',
      root: 'lang="ar" dir="rtl"',
      found: { target: '#b', side: 'left' },
    },
  },
  fine: {
    'things that are pulled, pinned or shifted out': {
      html: [
        'margin-top:-30px;margin-left:-30px',
        'position:absolute;right:-20px',
        'position:relative;left:200px',
        'transform:translateX(220px)',
      ]
        .map((style) =>
          card(`<div style="width:90px;height:40px;background:#fc0;${style}">New</div>`, 'position:relative'),
        )
        .join(''),
    },
    'a full-bleed band, a scroller and a clipped picture': {
      html:
        card('<div style="margin:0 -30px;background:#fc0">Band</div>') +
        card('<img src="/a.svg" alt="A">', 'overflow:auto') +
        card('<img src="/a.svg" alt="A">', 'overflow:hidden'),
      routes,
    },
    'a container that nobody can see': {
      html: '<div style="width:100px;box-shadow:inset 0 0 0 99px transparent"><img src="/a.svg" alt="A"></div>',
      routes,
    },
  },
});
