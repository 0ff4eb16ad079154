import { unreadableSpacing } from '../../../src/checks/typography/unreadable-spacing.js';
import { testCheck } from '../../support/check.js';

const WORDS = 'Hardy plants for shady gardens';

testCheck(unreadableSpacing, {
  defects: {
    'crushed letters, once where the spacing is set': {
      html: `<div id="a" style="letter-spacing:-2px"><p>${WORDS}</p><p>And <b>more</b></p></div>`,
      found: { target: '#a', spacingEm: -0.13 },
    },
    'a scattered sentence, and joined words': {
      html: `<p id="a" style="letter-spacing:.5em">${WORDS}</p><p id="b" style="word-spacing:-.3em">${WORDS}</p>`,
      found: ['#a', '#b'],
    },
  },
  fine: {
    'a tight headline, a spread eyebrow and a code': `<h2 style="font-size:60px;letter-spacing:-.08em">${WORDS}</h2>
      <p style="text-transform:uppercase;letter-spacing:.5em">${WORDS}</p><p style="letter-spacing:2em">493021</p>`,
    'a grid that closes the gaps between its cells, and stars': `<div style="letter-spacing:-.31em"><span style="display:inline-block;letter-spacing:normal">${WORDS}</span> </div>
      <p style="letter-spacing:-.2em">★★★★</p>`,
  },
});
