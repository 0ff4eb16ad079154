import { clippedText } from '../../../src/checks/typography/clipped-text.js';
import { offScreen } from '../../../src/checks/viewport/off-screen.js';
import { PHONE } from '../../support/browser.js';
import { testCheck } from '../../support/check.js';

const LOCKED = '<style>body{overflow-x:hidden}</style>';
const WORDS = 'Signing out ends this session on every device that you have used this week';
const onPhone = (html, rest = {}) => ({ html, viewport: PHONE, head: LOCKED, ...rest });
const slides = (count) => `<div style="flex:0 0 300px;height:120px">${WORDS}</div>`.repeat(count);

testCheck([offScreen, clippedText], {
  defects: {
    'a picture, a box with few words, and cards that do not stack': onPhone(
      `<canvas id="a" width="460" height="80"></canvas><p id="b" style="margin-left:20px;width:420px;border:1px solid">Open daily</p><div id="c" style="display:flex">${slides(3)}</div>`,
      { found: ['#a', '#b', '#c'] },
    ),
    'a dialog wider than the phone, once': onPhone(
      `<div style="position:fixed;inset:0;overflow:hidden auto"><div id="dialog" role="dialog" style="width:600px;background:#fff"><p>${WORDS}</p><button style="float:right">Sign out</button><br></div></div>`,
      { found: { target: '#dialog', id: 'off-screen', severity: 'critical' } },
    ),
    'a wide box on a page that locks scrolling': onPhone(`<p id="p" style="width:500px">${WORDS}</p>`, {
      found: { target: '#p', side: 'right', severity: 'medium' },
    }),
    'a fixed panel taller than the window': onPhone(
      '<div id="panel" style="position:fixed;top:40px;width:300px;background:#eee"><p style="height:640px">Terms</p><button>Accept</button></div>',
      { found: { target: '#panel', side: 'bottom' } },
    ),
  },
  fine: {
    'a picture that bleeds out of its section, and one that is shifted out': onPhone(
      '<section style="overflow:hidden"><canvas width="600"></canvas></section><canvas style="position:relative;left:200px"></canvas>',
    ),
    'a closed drawer, a sheet that peeks and a skip link':
      onPhone(`<nav style="position:fixed;left:100%;top:0;width:300px"><a href="/">Home</a></nav>
      <div style="position:fixed;top:620px;height:500px;width:100%;background:#eee">Filters<p style="margin-top:200px"><button>Apply</button></div>
      <a href="#main" style="position:absolute;left:-9999px">Skip to content</a>`),
    'lettering beyond the edge of a drawing': onPhone(
      '<svg width="375" height="60"><text x="340" y="30">Five hundred</text></svg>',
    ),
    'a strip that scrolls': onPhone(`<div style="display:flex;overflow:auto">${slides(3)}</div>`),
  },
});

testCheck(offScreen, {
  fine: {
    'a carousel whose next slide peeks in': onPhone(
      `<div style="overflow:hidden"><div style="display:flex">${slides(4)}</div></div>`,
    ),
  },
});
