import { coveredContent } from '../../../src/checks/layout/covered-content.js';
import { testCheck } from '../../support/check.js';

const LONG = 'Every plant is potted by hand and packed with care';
const svg = (shape) => `<svg xmlns="http://www.w3.org/2000/svg" width="300" height="80">${shape}</svg>`;
const routes = { '/solid.svg': svg('<rect width="300" height="80" fill="gold"/>'), '/clear.svg': svg('') };
const columns = (a, b) =>
  `<div style="display:grid;grid-template-columns:200px 400px;height:100px"><div>${a}</div><div>${b}</div></div>`;
const stage = (html) => `<div style="position:relative;height:90px;width:400px">${html}</div>`;

testCheck(coveredContent, {
  defects: {
    'a ribbon on a title, and text that runs under the next card': {
      html: `${stage(`${LONG}<b id="ribbon" style="position:absolute;left:0;top:0;background:gold">Bestseller</b>`)}
        ${columns(`<div id="long" style="white-space:nowrap">${LONG}</div>`, '<div style="height:60px;background:#eee"></div>')}`,
      found: ['#ribbon', '#long'],
    },
    'pictures wider than their columns': {
      routes,
      html:
        columns('<img id="a" src="/solid.svg" style="position:relative">', LONG) +
        columns('<img id="b" src="/solid.svg">', '<img src="/solid.svg">'),
      found: ['#a', '#b'],
    },
  },
  fine: {
    'a clear picture, a collage and a caption': {
      routes,
      html: `${stage(`${LONG}<img src="/clear.svg" style="position:absolute;left:0">`)}
        ${columns('<img src="/solid.svg" width="200">', '<img src="/solid.svg" style="margin-left:-40px">')}
        ${stage('<img src="/solid.svg"><b style="position:absolute;left:0;background:#fff">A fern</b>')}`,
    },
    'slides, a tooltip, "more" and avatars': [
      `<div style="height:100%">${LONG}</div><div style="position:absolute;inset:0;background:#fff">Next</div>`,
      `${LONG}<b role="tooltip" style="position:absolute;left:0;background:gold">Net price</b>`,
      `${LONG}<button style="position:absolute;left:200px;top:0">… more</button>`,
      '<b>AK</b><b style="position:relative;margin-left:-20px;background:gold">MW</b>',
    ]
      .map(stage)
      .join(''),
  },
});
