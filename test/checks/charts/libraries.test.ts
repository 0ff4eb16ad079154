// Every chart check together, on charts that real libraries draw. The charts with no entry in `found` are fine.
import { CHARTS_CHECKS } from '../../../src/checks/charts/index.js';
import { missingChartLabels } from '../../../src/checks/charts/missing-chart-labels.js';
import { testCheck } from '../../support/check.js';
import { BLUE, drawnBy, GREEN, htmlLegend, MONTHS, noise, RED, ROLES, VALUES } from './support.js';

const NOISE = noise(1200);
const DAYS = NOISE.map((_, at) => at);
const NAMES = ['Direct', 'Social', 'Referral'];
const SWAPPED = htmlLegend({ Direct: BLUE, Social: RED, Referral: GREEN });

function chartJsCharts(scales, noLegend) {
  const chart = (type, labels, data, options = {}) => ({
    type,
    data: { labels, datasets: [{ label: 'Visits', data, backgroundColor: BLUE, borderColor: BLUE }] },
    options,
  });
  const pie = (options) => ({
    type: 'doughnut',
    data: { labels: NAMES, datasets: [{ data: [5, 3, 2], backgroundColor: [BLUE, GREEN, RED] }] },
    options,
  });
  const hidden = { ticks: { display: false } };
  return {
    slanted: chart('bar', ROLES, VALUES),
    keyed: pie({}),
    bare: chart('bar', MONTHS, VALUES, scales(hidden, hidden)),
    tight: chart('bar', ROLES, VALUES, scales({ ticks: { autoSkip: false, maxRotation: 0 } }, {})),
    blob: chart('line', DAYS, NOISE),
    void: chart('line', MONTHS, [null, null]),
    money: { title: 'Revenue', config: chart('line', MONTHS, VALUES) },
    unnamed: pie(noLegend),
    swapped: { config: pie(noLegend), after: SWAPPED },
  };
}

const CHART_JS_FINDINGS = [
  { target: '#bare', id: 'missing-chart-labels', unlabelledAxes: 2 },
  { target: '#tight', id: 'colliding-chart-labels', labels: 4 },
  { target: '#blob', id: 'overcrowded-chart', points: 1200 },
  { target: '#void', id: 'empty-chart' },
  { target: '#money', id: 'missing-chart-units' },
  { target: '#unnamed', id: 'missing-chart-labels', slices: 3 },
  { target: '#swapped', id: 'legend-mismatch', wrongEntries: 2, severity: 'high' },
];

function echartsRow(renderer) {
  const bars = (name, data = VALUES) => ({ name, type: 'bar', data });
  const chart = ({ x = MONTHS, label = {}, series = [bars('North'), bars('South')], ...rest }) => ({
    renderer,
    config: { legend: { top: 0 }, xAxis: { data: x, axisLabel: label }, yAxis: {}, series, ...rest },
  });
  const pie = { type: 'pie', radius: '50%', data: NAMES.map((name, at) => ({ name, value: at + 2 })) };
  const surface = (id) => `#${id} ${renderer}`;
  return {
    ...drawnBy('echarts', {
      slanted: chart({ x: ROLES, label: { rotate: 30, interval: 0 } }),
      lines: chart({
        series: [
          { ...bars('North'), type: 'line' },
          { ...bars('South', [3, 9, 4, 8]), type: 'line' },
        ],
      }),
      pie: { renderer, config: { legend: {}, series: [pie] } },
      tight: chart({ x: ROLES, label: { interval: 0 }, grid: { outerBoundsMode: 'none' } }),
      cut: chart({
        series: [bars('North', [1e6, 3e6, 2e6, 4e6])],
        grid: { left: 40, outerBoundsMode: 'none' },
      }),
      blob: chart({ x: DAYS, series: [{ type: 'line', data: NOISE }] }),
      void: chart({ series: [{ type: 'bar', data: [] }] }),
    }),
    found: [
      { target: surface('tight'), id: 'colliding-chart-labels' },
      { target: surface('cut'), id: 'cut-chart-labels', severity: 'high' },
      { target: surface('blob'), id: 'overcrowded-chart' },
      { target: surface('void'), id: 'empty-chart' },
    ],
  };
}

const uPlotOf = (values) => [
  { width: 400, height: 240, scales: { x: { time: false } }, series: [{}, { label: 'Load', stroke: BLUE }] },
  [values.map((_, at) => at), values],
];

testCheck(CHARTS_CHECKS, {
  defects: {
    'Chart.js 2': {
      ...drawnBy(
        'chartJs2',
        chartJsCharts((x, y) => ({ scales: { xAxes: [x], yAxes: [y] } }), { legend: { display: false } }),
      ),
      found: CHART_JS_FINDINGS,
    },
    'Chart.js 4, bundled': {
      ...drawnBy(
        'chartJs4',
        chartJsCharts((x, y) => ({ scales: { x, y } }), { plugins: { legend: { display: false } } }),
      ),
      found: CHART_JS_FINDINGS,
    },
    'ECharts on a canvas, with no global': echartsRow('canvas'),
    'ECharts in SVG': echartsRow('svg'),
    uPlot: {
      ...drawnBy('uPlot', { calm: uPlotOf(VALUES), blob: uPlotOf(NOISE), void: uPlotOf([]) }),
      found: [
        { target: '#blob canvas', id: 'overcrowded-chart', points: 1200 },
        { target: '#void canvas', id: 'empty-chart' },
      ],
    },
    'Chartist, whose bars are lines and whose labels are HTML': {
      ...drawnBy('chartist', {
        fine: [{ labels: MONTHS, series: [VALUES] }],
        bare: [
          { labels: MONTHS, series: [VALUES] },
          { axisX: { showLabel: false }, axisY: { showLabel: false } },
        ],
      }),
      found: [{ target: '#bare svg', id: 'missing-chart-labels' }],
    },
  },
});

const painted = (attrs, script = '') => `<canvas ${attrs} width="400" height="240"></canvas>
  <script>const canvas = document.querySelector('canvas'); canvas.getContext('2d').fillRect(20, 20, 90, 90); ${script}</script>`;
const impostor = (members) =>
  painted('id="chart"', `window.Chart = { instances: [{ canvas, getDatasetMeta() {}, ${members} }] };`);

testCheck(missingChartLabels, {
  questions: {
    'a chart drawn by hand on a canvas': painted('id="salesChart"'),
    'a chart object that throws': impostor('get chartArea() { throw new Error("no") }'),
    'a chart object that never answers': impostor('get chartArea() { for (;;); }'),
    'a chart object that makes no sense': impostor(
      'width: "wide", config: {}, options: {}, data: { datasets: [] }',
    ),
  },
  fine: { 'a canvas that is no chart': painted('id="paragraph-photograph"') },
});
