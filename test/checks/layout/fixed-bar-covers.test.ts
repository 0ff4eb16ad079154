import { fixedBarCovers } from '../../../src/checks/layout/fixed-bar-covers.js';
import { testCheck } from '../../support/check.js';

const TALL = '<div style="height:2000px"></div>';
const bar = (side, words = 'Fernery') =>
  `<div id="${side}" style="position:fixed;${side}:0;width:100%;height:60px;background:#eee">${words}</div>`;

testCheck(fixedBarCovers, {
  defects: {
    'the title and the last button': {
      html: `${TALL}<button>Save</button>${bar('top')}${bar('bottom')}`,
      found: [{ target: '#top', barHeightPx: 60 }, '#bottom'],
    },
    'the last row of a pane': {
      head: '<style>main{height:100vh;overflow:auto}</style>',
      html: `${TALL}<p>The last order</p>${bar('bottom')}`,
      found: '#bottom',
    },
  },
  fine: {
    'bars with room kept for them': {
      head: '<style>main{padding:60px 0}</style>',
      html: `<p style="margin-top:660px">Under the bar until scrolled</p>${TALL}<button>Save</button>${bar('top')}${bar('bottom')}`,
    },
    'a notice that can be closed': bar('top', 'Spring sale <button aria-label="Close">×</button>'),
    'a consent banner, and a clear bar beside the title': `${TALL}<p>The end</p>${bar('bottom', 'This site uses cookies. <button>Accept</button>')}
      <nav style="position:fixed;top:0;width:100%;text-align:right">Shop</nav>`,
  },
});
