import { legendMismatch } from '../../../src/checks/charts/legend-mismatch.js';
import { testCheck } from '../../support/check.js';
import { BLUE, barsIn, card, drawnLegend, GREEN, htmlLegend, lineThrough, RED, svgChart } from './support.js';

const TWO = { North: BLUE, South: GREEN };
const THREE = { ...TWO, West: RED };
const marks = barsIn([BLUE, GREEN]);
const named = barsIn([BLUE, GREEN], (series) => `data-series="${['North', 'South'][series]}"`);

testCheck(legendMismatch, {
  defects: {
    'a legend of HTML inside the drawing, in colours of its own': {
      html: card(
        'Sales',
        svgChart({
          marks,
          more: `<foreignObject width="400" height="40">${htmlLegend({ North: RED, South: '#a0a' })}</foreignObject>`,
        }),
      ),
      found: '#c',
    },
    'an entry too many, one too few, and colours that are not the chart’s': {
      html:
        svgChart({ id: 'extra', marks, more: drawnLegend(THREE) }) +
        svgChart({ id: 'short', marks: barsIn([BLUE, GREEN, RED]), more: drawnLegend(TWO) }) +
        svgChart({ id: 'other', marks, more: drawnLegend({ North: '#f59e0b', South: RED }) }),
      found: [
        {
          target: '#extra',
          summary: 'The legend lists "West" as #dc2626, but the chart draws nothing in that colour.',
        },
        { target: '#short', unlistedSeries: 1 },
        { target: '#other', strayEntries: 2 },
      ],
    },
    'names that are swapped in HTML': {
      html: card('Visits', svgChart({ marks: named }) + htmlLegend({ North: GREEN, South: BLUE })),
      found: { target: '#c', wrongEntries: 2, severity: 'high' },
    },
    'bullets drawn by CSS, right to left': {
      root: 'dir="rtl" lang="ar"',
      head: '<style>li{display:inline;margin:8px}li::before{content:"●";margin:4px;color:var(--key)}</style>',
      html: card(
        'زيارات',
        `${svgChart({ marks })}<ul><li style="--key:${BLUE}">شمال<li style="--key:${GREEN}">جنوب<li style="--key:${RED}">غرب</ul>`,
      ),
      found: { target: '#c', strayEntries: 1 },
    },
  },
  fine: {
    'lighter shades, a target line, and one bar picked out': [
      svgChart({ marks: named, more: drawnLegend({ North: '#93b4f8', South: '#86dba5' }) }),
      svgChart({
        marks: `${marks}${lineThrough([0.5, 0.5, 0.5, 0.5], `stroke="${RED}"`)}<rect x="360" y="100" width="16" height="100" fill="orange"/>`,
        more: drawnLegend(TWO),
      }),
    ].join(''),
    'entries that are switched off or say zero, and a list about something else': [
      htmlLegend(THREE).replace('West', '<s>West</s>'),
      htmlLegend({ 'North 60%': BLUE, 'South 40%': GREEN, 'West 0%': RED }),
      htmlLegend({ Online: GREEN, Away: 'orange', Busy: RED, Guest: 'purple' }),
    ]
      .map((legend) => card('Visits', svgChart({ marks }) + legend))
      .join(''),
    'one legend for two charts': card(
      'Visits',
      svgChart({ marks }) + svgChart({ marks: barsIn([BLUE, RED]) }) + htmlLegend(THREE),
    ),
  },
});
