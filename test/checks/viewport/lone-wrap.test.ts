import { loneWrap } from '../../../src/checks/viewport/lone-wrap.js';
import { testCheck } from '../../support/check.js';

const row = (html) => `<div style="display:flex;flex-wrap:wrap;width:350px">${html}</div>`;
const LINK = '<a href="/" style="width:110px">Prices</a>';
const logo = (attrs = '') => `<svg ${attrs} width="110" height="110"></svg>`;
const CARD = '<a href="/" style="width:110px;height:110px">Ferns</a>';

// Under its own id the check runs only in a sweep.
const atOneWidth = { ...loneWrap, id: 'lone-wrap-at-one-width' };

testCheck(atOneWidth, {
  defects: {
    'a button after links, and the last of a row of logos': {
      html: row(`${LINK.repeat(3)}<button id="a">Share</button>`) + row(logo().repeat(3) + logo('id="b"')),
      found: ['#a', '#b'],
    },
  },
  fine: {
    'cards, two items on the second line, and a caption under links':
      row(CARD.repeat(4)) + row(LINK.repeat(5)) + row(`${LINK.repeat(3)}<p>All rights reserved</p>`),
  },
});
