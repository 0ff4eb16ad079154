import { missingChartLabels } from '../../../src/checks/charts/missing-chart-labels.js';
import { testCheck } from '../../support/check.js';
import { BLUE, barsIn, card, each, GREEN, lineThrough, MONTHS, RED, svgChart, VALUES } from './support.js';

const TREND = lineThrough([0.2, 0.5, 0.3, 0.8, 0.6, 0.9]);

testCheck(missingChartLabels, {
  defects: {
    'labels in the colour of the page, and a pie that the page calls a chart': {
      html:
        card('Visits', svgChart({ id: 'a', attrs: 'fill="#fff"' })) +
        card(
          'Sources',
          `<div class="chart"><svg id="b" width="240" height="200"><path d="M100 100V10A90 90 0 0 1 190 100Z" fill="${BLUE}"/><path d="M100 100H190A90 90 0 0 1 100 190Z" fill="${GREEN}"/><path d="M100 100V190A90 90 0 0 1 100 10Z" fill="${RED}"/></svg></div>`,
        ),
      found: ['#a', { target: '#b', slices: 3 }],
    },
    'a grid with no labels, under bars or a line': {
      html:
        card('Visits', svgChart({ id: 'bars', x: [], y: [] })) +
        card('Trend', svgChart({ id: 'line', x: [], y: [], marks: TREND })),
      found: [
        { target: '#bars', unlabelledAxes: 2 },
        { target: '#line', unlabelledAxes: 2 },
      ],
    },
    'bars with no names, and an axis line with no scale': {
      html:
        svgChart({ id: 'names', x: [] }) +
        svgChart({ id: 'scale', y: [], more: '<line x1="50" x2="50" y1="40" y2="200" stroke="#444"/>' }),
      found: [
        { target: '#names', summary: 'The 400 by 240 px chart has no labels on its horizontal axis.' },
        { target: '#scale', summary: 'The 400 by 240 px chart has no labels on its vertical axis.' },
      ],
    },
  },
  fine: {
    'no axis of values, values on the bars, and labels in HTML': [
      svgChart({ y: [] }),
      svgChart({
        x: [],
        y: [],
        more: each(VALUES, (value, at) => `<text x="${70 + at * 80}" y="${195 - value * 5}">${value}</text>`),
      }),
      `${svgChart({ x: [], y: [], height: 205 })}<div style="display:flex;justify-content:space-around;width:400px">${each(MONTHS, (month) => `<span>${month}</span>`)}</div>`,
    ]
      .map((chart) => card('Visits', chart))
      .join(''),
    'a sparkline, a thumbnail, a gauge, a logo and an illustration': `
      <svg width="400" height="220">${TREND}</svg>
      ${svgChart({ x: [], y: [], width: 160 })}
      <svg width="240" height="200" fill="none" stroke-width="16"><path d="M20 120A100 100 0 0 1 220 120" stroke="#ddd"/><path d="M20 120A100 100 0 0 1 120 20" stroke="${BLUE}"/></svg>
      <svg width="240" height="200"><path d="M100 100V10A90 90 0 0 1 190 100Z" fill="${BLUE}"/><path d="M100 100H190A90 90 0 0 1 100 190Z" fill="${GREEN}"/><path d="M100 100V190A90 90 0 0 1 100 10Z" fill="${RED}"/></svg>
      ${svgChart({ x: [], y: [], marks: barsIn([BLUE]) + each([0, 30, 60], (x) => `<path d="M${x} 20q40 10 20 60l-9 70l-20-50z" fill="${RED}"/>`) })}`,
  },
});
