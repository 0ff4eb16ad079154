import { tinyChartLabels } from '../../../src/checks/charts/tiny-chart-labels.js';
import { testCheck } from '../../support/check.js';
import { svgChart } from './support.js';

const smallPrint = (attrs) => svgChart(attrs).replace('font-size="12"', 'font-size="8"');

testCheck(tinyChartLabels, {
  defects: {
    'a drawing that shrinks with its text': {
      html: smallPrint({ width: 260 }),
      found: { target: '#c', fontSizePx: 5.2 },
    },
  },
  fine: {
    'small text that is scaled up, and a thumbnail': smallPrint({ width: 600 }) + smallPrint({ width: 150 }),
  },
});
