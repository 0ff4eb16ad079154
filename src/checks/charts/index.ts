import type { Check } from '../check.js';
import { collidingChartLabels } from './colliding-chart-labels.js';
import { cutChartLabels } from './cut-chart-labels.js';
import { emptyChart } from './empty-chart.js';
import { legendMismatch } from './legend-mismatch.js';
import { missingChartLabels } from './missing-chart-labels.js';
import { missingChartUnits } from './missing-chart-units.js';
import { overcrowdedChart } from './overcrowded-chart.js';
import { tinyChartLabels } from './tiny-chart-labels.js';

export const CHARTS_CHECKS: Check[] = [
  emptyChart,
  missingChartLabels,
  collidingChartLabels,
  cutChartLabels,
  tinyChartLabels,
  legendMismatch,
  overcrowdedChart,
  missingChartUnits,
];
