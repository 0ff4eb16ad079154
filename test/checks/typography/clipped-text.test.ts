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
    'half a line of a teaser, but not a teaser that ends between lines': {
      html: ['34px', '45px']
        .map(
          (height) =>
            `<p id="h${height}" style="width:150px;height:${height};overflow:hidden">${LONG}</p><a href="/a">Read more</a>`,
        )
        .join(''),
      found: '#h34px',
    },
    'an ellipsis that a flex box ignores': {
      html: `<div id="d" style="display:flex;text-overflow:ellipsis;${NARROW}">${LONG}</div>`,
      found: '#d',
    },
    'Arabic and Japanese': {
      html: `<p id="ar" dir="rtl" style="${NARROW}">نباتات منزلية جميلة لكل غرفة</p><p id="ja" style="${NARROW}">観葉植物をひとつずつ手で植えています</p>`,
      found: ['#ar', '#ja'],
    },
  },
  fine: {
    'a corner ribbon, vertical text and lettering that runs off the edge': `<div style="position:relative;height:120px;overflow:hidden">
      <b style="position:absolute;top:9px;left:-20px;rotate:-45deg">Bestseller now</b>
      <b style="position:absolute;right:-60px;font-size:120px">Ferns</b></div>
      <p style="writing-mode:vertical-rl;overflow:hidden;line-height:1">観葉植物</p>`,
    'an ellipsis': `<p style="${NARROW};text-overflow:ellipsis">${LONG}</p>`,
    'a line clamp': `<p style="width:150px;overflow:hidden;display:-webkit-box;-webkit-box-orient:vertical;-webkit-line-clamp:2">${LONG}</p>`,
    'rows that scrolling reaches': `<div style="height:60px;overflow:hidden"><div style="height:50px;width:150px;overflow:auto">${LONG}</div></div>`,
    'a tight line height': '<p style="line-height:1;overflow:hidden">Jumpy pygmy</p>',
  },
});
