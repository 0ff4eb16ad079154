import { cutChartLabels } from '../../../src/checks/charts/cut-chart-labels.js';
import { testCheck } from '../../support/check.js';
import { ROLES, svgChart } from './support.js';

const MILLIONS = ['$0', '$400,000', '$800,000', '$1,200,000', '$1,600,000'];

testCheck(cutChartLabels, {
  defects: {
    'numbers that lose their first digits': {
      html: svgChart({ y: MILLIONS }),
      found: { target: '#c', severity: 'high' },
    },
    'slanted names that run off the bottom, and labels cut by a box around the chart': {
      html: `${svgChart({ id: 'slanted', x: ROLES, slant: -45 })}<div style="height:211px;overflow:hidden">${svgChart({ id: 'boxed' })}</div>`,
      found: [
        { target: '#slanted', labels: 4, severity: 'medium' },
        { target: '#boxed', labels: 4, severity: 'medium' },
      ],
    },
    'numbers that end in an ellipsis': {
      html: svgChart({ y: ['0', '400,…', '800,…', '1,20…', '1,60…'] }),
      found: { target: '#c', labels: 4 },
    },
  },
  fine: {
    'labels that may overflow, and a chart that scrolls': `
      <div style="padding:0 60px">${svgChart({ y: MILLIONS, attrs: 'style="overflow:visible"' })}</div>
      <div style="width:250px;overflow:auto">${svgChart()}</div>`,
    'a shortened name, and a label parked outside': svgChart({
      x: ['Senior…', 'Junior…', 'Lead', 'Intern'],
      more: '<text x="-900" y="20">Tip</text>',
    }),
  },
});
