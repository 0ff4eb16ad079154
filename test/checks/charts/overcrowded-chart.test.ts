import { overcrowdedChart } from '../../../src/checks/charts/overcrowded-chart.js';
import { testCheck } from '../../support/check.js';
import { BLUE, each, lineThrough, noise, svgChart } from './support.js';

const dots = (attrs) =>
  each(
    noise(1500),
    (value, at) => `<circle cx="${55 + at * 0.22}" cy="${195 - value * 150}" r="4" ${attrs}/>`,
  );
const lines = (strokeOf) =>
  each(noise(20), (_, line) => lineThrough(noise(40).slice(line, line + 8), `stroke="${strokeOf(line)}"`));

testCheck(overcrowdedChart, {
  defects: {
    'a line that fills its plot, and solid dots that merge': {
      html:
        svgChart({ id: 'line', marks: lineThrough(noise(900)) }) +
        svgChart({ id: 'dots', marks: dots(`fill="${BLUE}"`) }),
      found: [
        { target: '#line', points: 900 },
        { target: '#dots', points: 1500 },
      ],
    },
    'twenty lines in as many colours': {
      html: svgChart({ marks: lines((line) => `hsl(${line * 18} 80% 45%)`) }),
      found: { target: '#c', summary: '20 coloured lines share one plot.' },
    },
  },
  fine: {
    'a long calm line, grey lines as context, and a waveform': [
      svgChart({ marks: lineThrough(noise(2000).map((value, at) => at / 2500 + value / 20)) }),
      svgChart({ marks: lines((line) => (line === 0 ? BLUE : '#ccc')) }),
      svgChart({ y: [], marks: lineThrough(noise(900)) }),
    ].join(''),
    'see-through dots that show density': svgChart({ marks: dots(`fill="${BLUE}" fill-opacity="0.1"`) }),
  },
});
