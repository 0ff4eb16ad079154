import { collidingChartLabels } from '../../../src/checks/charts/colliding-chart-labels.js';
import { testCheck } from '../../support/check.js';
import { each, ROLES, svgChart } from './support.js';

const crowded = (slant) =>
  each(
    [...ROLES, ...ROLES],
    (text, at) =>
      `<text transform="translate(${170 + at * 26} 216) rotate(${slant})" text-anchor="end">${text}</text>`,
  );

testCheck(collidingChartLabels, {
  defects: {
    'long names, also in a drawing that is scaled': {
      html: svgChart({ id: 'plain', x: ROLES }) + svgChart({ id: 'scaled', x: ROLES, width: 800 }),
      found: [
        { target: '#plain', labels: 4 },
        { target: '#scaled', labels: 4 },
      ],
    },
    'names that are slanted too little': {
      html: svgChart({ x: [], more: crowded(-8), height: 340 }),
      found: { target: '#c', labels: 8 },
    },
    'the values of two marks': {
      html: svgChart({ more: '<text x="150" y="60">1,204</text><text x="162" y="63">1,187</text>' }),
      found: { target: '#c', summary: '2 labels overlap, such as "1,204" and "1,187".' },
    },
  },
  fine: {
    'slanted names whose boxes overlap': each([-35, -45, -90], (slant) =>
      svgChart({ x: [], more: crowded(slant), height: 380 }),
    ),
    'a halo, two lines set tight, and a hidden label': svgChart({
      more: `<text x="150" y="60" stroke="#fff" stroke-width="3">Peak</text><text x="150" y="60">Peak</text>
        <text x="250" y="50">New<tspan x="250" dy="7">high</tspan></text><text x="155" y="60" opacity="0">Tip</text>`,
    }),
    'a drawing that is no chart':
      '<svg width="300" height="200" font-size="60"><text x="10" y="90">Big</text><text x="40" y="110" fill="red">Sale</text></svg>',
  },
});
