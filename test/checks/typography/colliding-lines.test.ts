import { collidingLines } from '../../../src/checks/typography/colliding-lines.js';
import { testCheck } from '../../support/check.js';

const WORDS = 'Hardy plants for shady gardens and gloomy yards';

testCheck(collidingLines, {
  defects: {
    'a heading that inherits a line height in pixels': {
      html: `<div style="line-height:20px;width:300px"><h2 id="a" style="font-size:40px">${WORDS}</h2></div>`,
      found: { target: '#a', pitchPx: 20, fontSizePx: 40 },
    },
    'lines of separate nodes, and a line height of 0': {
      html: `<address id="a" style="line-height:.6"><b>Fern</b> and Moss<br>Long Lane</address><p id="b" style="line-height:0;width:150px;margin:40px">${WORDS}</p>`,
      found: ['#a', '#b'],
    },
    ideographs: {
      html: '<p id="a" style="line-height:.8;width:80px">日陰の庭に強い植物を集めました</p>',
      found: '#a',
    },
  },
  fine: {
    'tight display type, capitals, and one line': `<div style="width:300px"><h2 style="font-size:64px;line-height:.85">${WORDS}</h2>
      <p style="text-transform:uppercase;line-height:.8">${WORDS}</p><p style="line-height:0">One <b>line</b> only</p></div>`,
    'a footnote mark that wraps, a drop capital, and scaled text': `<div style="width:120px"><p>Ferns<sup style="line-height:0">${WORDS}</sup></p>
      <p><span style="float:left;font-size:60px;line-height:.6">H</span>${WORDS}</p><p style="transform:scale(.5)">${WORDS}</p></div>`,
  },
});
