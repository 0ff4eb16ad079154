import { clippedContent } from '../../../src/checks/layout/clipped-content.js';
import { clippedText } from '../../../src/checks/typography/clipped-text.js';
import { testCheck } from '../../support/check.js';

const LINES = ['Light', 'Water', 'Soil', 'Feeding', 'Repotting']
  .map((word) => `<div>${word} matters</div>`)
  .join('');
const LOW = 'height:56px;overflow:hidden';
const cards = (width) =>
  ['Ferns', 'Palms', 'Cacti']
    .map((name) => `<div style="flex:0 0 ${width}px">${name} for bright rooms</div>`)
    .join('');
const apart = (...parts) =>
  parts.map((html) => `<section style="margin-bottom:90px">${html}</section>`).join('');

testCheck([clippedContent, clippedText], {
  defects: {
    'a low card, once, and a form that loses its button': {
      html: apart(
        `<div id="card" style="${LOW}">${LINES}</div>`,
        '<form id="form" style="height:46px;overflow:hidden"><div>Name</div><div>Town</div><p><button>Send</button></p></form>',
      ),
      found: [{ target: '#card', id: 'clipped-content' }, '#form'],
    },
    'a card that loses its link, beside one that keeps it': {
      html: `<div style="display:flex;align-items:start"><div id="card" style="height:45px;overflow:hidden">${LINES}</div>
        <div>Palms<br><button>Read more</button></div></div>`,
      found: '#card',
    },
    'a table and a row of cards, right to left': {
      root: 'lang="en" dir="rtl"',
      html: apart(
        '<div id="table" style="width:200px;overflow:hidden"><table width="600"><tr><td>Fern<td>Green<td>12</table></div>',
        `<div id="row" style="display:flex;width:260px;overflow:hidden">${cards(170)}</div>`,
      ),
      found: ['#table', '#row'],
    },
  },
  fine: {
    carousels: apart(
      `<div style="display:flex;width:260px;overflow:hidden">${cards(220)}</div>`,
      `<div style="width:260px;overflow:hidden"><div style="display:flex;transform:translateX(-30px)">${cards(170)}</div></div>`,
      `<div style="display:flex;width:260px;overflow:hidden">${cards(170)}</div><button aria-label="Weiter">›</button>`,
      `<div style="height:22px;overflow:hidden">${LINES}</div>`,
    ),
    '"read more" with a control or a fade': apart(
      `<div style="${LOW}">${LINES}</div><button>続きを読む</button>`,
      `<div style="${LOW};position:relative">${LINES}<div style="position:absolute;inset:50% 0 0;background:linear-gradient(#fff0,#fff)"></div></div>`,
    ),
    'folded panels, panes and captions that slide in': apart(
      `<div style="height:0;overflow:hidden">${LINES}</div>`,
      '<div style="height:4px;overflow:hidden"><a href="/" style="display:block;padding:9px">General</a></div>',
      `<div style="height:56px;overflow:auto">${LINES}</div>`,
      `<div style="${LOW};position:relative">Fern<br>Green<div style="position:absolute;top:100%">${LINES}</div></div>`,
    ),
  },
});
