import { clippedText } from '../../../src/checks/typography/clipped-text.js';
import { testCheck } from '../../support/check.js';

const LONG = 'Every plant is potted by hand and packed with care before it leaves the nursery';
const NARROW = 'width:90px;overflow:hidden;white-space:nowrap';
const SR_ONLY =
  'position:absolute;width:1px;height:1px;overflow:hidden;clip:rect(0,0,0,0);white-space:nowrap';

testCheck(clippedText, {
  defects: {
    'only the button, beside hidden text and a collapsed panel': {
      html: `<span style="${SR_ONLY}">${LONG}</span><div style="height:0;overflow:hidden">${LONG}</div>
        <details><summary>More</summary><p style="${NARROW}">${LONG}</p></details>
        <button id="pay" style="${NARROW}">Zahlungspflichtig bestellen</button>`,
      found: '#pay',
    },
    'lines below a fixed height': {
      html: `<p id="p" style="width:150px;height:34px;overflow:hidden">${LONG}</p>`,
      found: '#p',
    },
    'an ellipsis that a flex box ignores': {
      html: `<div id="d" style="display:flex;text-overflow:ellipsis;${NARROW}">${LONG}</div>`,
      found: '#d',
    },
  },
  fine: {
    'an ellipsis': `<p style="${NARROW};text-overflow:ellipsis">${LONG}</p>`,
    'a line clamp': `<p style="width:150px;overflow:hidden;display:-webkit-box;-webkit-box-orient:vertical;-webkit-line-clamp:2">${LONG}</p>`,
    'rows that scrolling reaches': `<div style="height:60px;overflow:hidden"><div style="height:50px;width:150px;overflow:auto">${LONG}</div></div>`,
    'a tight line height': '<p style="line-height:1;overflow:hidden">Jumpy pygmy</p>',
  },
});
