import { gapBetween, unionOf } from '../../core/geometry.js';
import { quote } from '../../core/text.js';
import type { PageChart } from '../../facts/charts/charts.js';
import { boundsOf, isBareNumber } from '../../facts/charts/labels.js';
import { textsAround } from '../../facts/charts/surroundings.js';
import { MEASURES, UNITS } from '../../facts/charts/words.js';
import { countWords } from '../../facts/words/lexicon.js';
import { defineCheck, fail } from '../check.js';
import { eachChart } from './each-chart.js';

const LEAST_TICKS = 3;
const HEADING_REACH_PX = 90;
const LONGEST_HEADING_WORDS = 8;
/** A currency, a degree, something short in brackets, or a share that is no rise or fall. */
const UNIT_SIGN = /[\p{Sc}°℃℉]|[([（]\P{Nd}{1,12}[)\]）]|(?<![\p{Nd}] ?)%/u;

/** What the chart is called, by itself or by the words just above it. */
function namesOf({ surface, frame, titles, axes, legend }: PageChart): string[] {
  const above = textsAround(surface).filter(
    ({ box }) => box.y < frame.y && gapBetween(box, frame) <= HEADING_REACH_PX,
  );
  return [
    ...axes.flatMap(({ holds, title }) => (holds === 'values' && title) || []),
    ...titles,
    ...above.map(({ text = '' }) => text),
    ...legend.map(({ text }) => text),
  ].filter((text) => countWords(text) <= LONGEST_HEADING_WORDS);
}

function statesUnit({ surface, titles, axes, legend, labels }: PageChart): boolean {
  const texts = [...labels, ...legend, ...textsAround(surface)].map(({ text = '' }) => text);
  return [...texts, ...titles, ...axes.map(({ title = '' }) => title)].some(
    (text) => UNIT_SIGN.test(text) || UNITS.has(text.replace(/\p{Nd}/gu, ' ')),
  );
}

export const missingChartUnits = defineCheck({
  id: 'missing-chart-units',
  title: 'The scale of a chart has no unit',
  category: 'charts',
  severity: 'low',
  why: 'A bare 40 on a chart of money or time may be dollars or thousands, seconds or hours.',
  fix: 'Put the unit in the tick labels, or name it in the title of the axis or the chart.',
  needs: ['page'],

  run: (input) =>
    eachChart(input, (chart) => {
      const ticks = chart.axes.filter(({ holds }) => holds === 'values').flatMap((axis) => axis.ticks);
      if (ticks.length < LEAST_TICKS || !ticks.every(isBareNumber)) return undefined;
      const name = namesOf(chart).find(MEASURES.has);
      if (!name || statesUnit(chart)) return undefined;
      return fail(chart.surface, {
        summary: `The scale of ${quote(name, 40)} shows bare numbers, such as ${quote(ticks[1] ?? '')}, and no text gives their unit.`,
        measured: { ticks: ticks.length },
        box: unionOf(chart.labels.filter(({ text }) => ticks.includes(text)).map(boundsOf)),
      });
    }),
});
