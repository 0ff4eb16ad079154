import { emptyChart } from '../../../src/checks/charts/empty-chart.js';
import { testCheck } from '../../support/check.js';
import { BLUE, card, each, lineThrough, svgChart } from './support.js';

const barsOf = (y, height) =>
  each([70, 150, 230], (x) => `<rect x="${x}" y="${y}" width="16" height="${height}" fill="${BLUE}"/>`);

testCheck(emptyChart, {
  defects: {
    'axes with no marks, or with marks made from NaN': {
      html:
        svgChart({ id: 'none', marks: '' }) +
        svgChart({ id: 'nan', marks: `${barsOf('NaN', 'NaN')}<path d="MNaN,NaNLNaN,NaN" stroke="red"/>` }),
      found: [{ target: '#none', points: 0 }, '#nan'],
    },
    'a canvas, a drawing and a holder that stayed blank': {
      html:
        card(
          'Sales',
          '<div class="chart-area"><canvas id="canvas" width="400" height="200"></canvas></div>',
        ) +
        card('Visits', '<svg id="svg" aria-label="Graph of visits" width="400" height="200"></svg>') +
        card('Orders', '<div id="ordersChart" style="height:200px"></div>'),
      found: [{ target: '#canvas', widthPx: 400, heightPx: 200 }, '#svg', '#ordersChart'],
    },
  },
  questions: {
    'a canvas with something on it that cannot be read': `<canvas id="chart" width="400" height="200"></canvas>
      <script>document.querySelector('canvas').getContext('2d').fillRect(40, 20, 2, 160)</script>`,
  },
  fine: {
    'zeros, one large bar, and a message in place of data': [
      svgChart({ marks: barsOf(200, 0) }),
      svgChart({ marks: lineThrough([0, 0, 0, 0]) }),
      svgChart({ marks: `<rect x="90" y="45" width="260" height="155" fill="${BLUE}"/>` }),
      svgChart({ marks: '<text x="180" y="110">No data yet</text>' }),
      `<div style="position:relative">${svgChart({ marks: '' })}<p style="position:absolute;top:80px;left:150px">No data yet</p></div>`,
    ]
      .map((chart) => card('Visits', chart))
      .join(''),
    'a pad to sign on, a chart that is loading, and a chart made of boxes': `
      <canvas id="signature" width="400" height="200"></canvas>
      <div class="chart" aria-busy="true" style="height:200px"></div>
      <div class="chart" style="height:200px"><div style="width:60px;height:150px;background:${BLUE}"></div></div>`,
  },
});
