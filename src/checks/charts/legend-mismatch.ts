import type { ChartSeries, LegendEntry } from '../../core/charts.js';
import { blend, type Colour, differenceOf, parseColour, toHex, toneOf } from '../../core/colour.js';
import { unionOf } from '../../core/geometry.js';
import { collapseSpace, plural, quote } from '../../core/text.js';
import { drawnSeriesOf, type PageChart } from '../../facts/charts/charts.js';
import { isGrey } from '../../facts/charts/shapes.js';
import { neighboursOf, textsAround } from '../../facts/charts/surroundings.js';
import { backdropOf } from '../../facts/colours.js';
import { defineCheck, type Failure, fail } from '../check.js';
import { eachChart } from './each-chart.js';

/** In OKLab. Closer colours pass for one. */
const SAME_COLOUR = 0.05;
/** A lighter or darker shade of a colour still points to it. */
const SAME_HUE_DEGREES = 14;
/** More colours than this are a scale, of which a legend shows samples. */
const MOST_COLOURS = 24;
const ZERO = /^\P{Nd}{0,3}0([.,]0+)?\P{Nd}{0,3}$/u;

type Coloured = Pick<LegendEntry, 'colours'>;

const plain = (name: string): string => collapseSpace(name).toLowerCase();

/** The colours of an entry or a series, solid and as they show. Outlines in the backdrop's colour only part marks. */
function paletteOf({ colours }: Coloured, backdrop: Colour): Colour[] {
  return colours
    .flatMap((css) => parseColour(css) ?? [])
    .filter((colour) => differenceOf(blend(colour, backdrop), backdrop) > SAME_COLOUR / 5)
    .flatMap((colour) => [{ ...colour, a: 1 }, blend(colour, backdrop)]);
}

const isSame = (one: Colour, other: Colour): boolean => differenceOf(one, other) <= SAME_COLOUR;

function isShade(one: Colour, other: Colour): boolean {
  if (isGrey(one) || isGrey(other)) return isSame(one, other) || (isGrey(one) && isGrey(other));
  const turn = Math.abs(toneOf(one).hue - toneOf(other).hue);
  return Math.min(turn, 360 - turn) <= SAME_HUE_DEGREES;
}

function comparerFor(chart: PageChart) {
  const backdrop = backdropOf(chart.surface);
  const palette = (item: Coloured) => paletteOf(item, backdrop);
  const by = (test: typeof isSame) => (one: Coloured, other: Coloured) =>
    palette(one).some((colour) => palette(other).some((rival) => test(colour, rival)));
  return {
    same: by(isSame),
    alike: by((one, other) => isSame(one, other) || isShade(one, other)),
    isColourful: (item: Coloured) => palette(item).some((colour) => !isGrey(colour)),
    hexOf: (item: Coloured) => palette(item).map(toHex)[0] ?? 'no colour',
  };
}
type Comparer = ReturnType<typeof comparerFor>;

const isKnown = ({ colours }: Coloured): boolean => colours.length > 0 && colours.every(parseColour);

/** An entry whose name is that of a series in another colour. */
function misnamed(
  chart: PageChart,
  entries: LegendEntry[],
  { same, alike, hexOf }: Comparer,
): Failure | undefined {
  const wrong = entries.flatMap((entry) => {
    const named = chart.series.filter(({ name }) => name && plain(name) === plain(entry.text));
    const [series] = named;
    if (!series || !named.every(isKnown) || named.some((each) => same(entry, each))) return [];
    const isAnothers = chart.series.some((other) => same(entry, other));
    return isAnothers || !alike(entry, series) ? { entry, series } : [];
  });
  const [first] = wrong;
  if (!first) return undefined;
  return fail(chart.surface, {
    summary: `The legend shows ${quote(first.entry.text, 30)} as ${hexOf(first.entry)}, but the chart draws it as ${hexOf(first.series)}.`,
    measured: { wrongEntries: wrong.length },
    box: unionOf([chart.plot, ...wrong.map(({ entry }) => entry.box)]),
    rule: { severity: 'high' },
  });
}

/** Whether the page itself says, in the entry's row, that there is nothing to draw for it. */
function isSaidToBeZero({ surface }: PageChart, { box, text }: LegendEntry): boolean {
  const beside = textsAround(surface).filter((node) => Math.abs(node.box.y - box.y) < box.h / 2);
  return [text.replace(/^.*\p{L}/u, ''), ...beside.map((node) => node.text ?? '')].some((each) =>
    ZERO.test(each.trim()),
  );
}

/** A series that the legend leaves out, although it is a peer of those that it lists. */
function isUnlisted(series: ChartSeries, listed: ChartSeries[], { isColourful }: Comparer): boolean {
  const isPeer = (other: ChartSeries) => other.kind === series.kind && series.points >= other.points / 2;
  return (
    !listed.includes(series) &&
    series.kind !== 'other' &&
    !series.isFlat &&
    isColourful(series) &&
    listed.some(isPeer)
  );
}

function miscoloured(chart: PageChart, entries: LegendEntry[], comparer: Comparer): Failure | undefined {
  const { same, alike, isColourful, hexOf } = comparer;
  const drawn = drawnSeriesOf(chart);
  if (!drawn.every(isKnown) || !chart.legend.every(isKnown)) return undefined;
  const isKeyOf = (entry: LegendEntry, series: ChartSeries) =>
    same(entry, series) || (alike(entry, series) && !chart.legend.some((other) => same(other, series)));
  const matched = entries.filter((entry) => chart.series.some((series) => isKeyOf(entry, series)));
  // Coloured bullets beside a chart may be a list about something else.
  const isItsLegend =
    chart.hasOwnLegend ||
    matched.length >= Math.max(2, entries.length / 2) ||
    (matched.length > 0 && entries.length === drawn.length);
  if (!isItsLegend) return undefined;

  const isShared = !chart.hasOwnLegend && neighboursOf(chart.surface).length > 0;
  const strays = entries.filter(
    (entry) => !matched.includes(entry) && isColourful(entry) && !isSaidToBeZero(chart, entry),
  );
  const [stray] = isShared ? [] : strays;
  const listed = drawn.filter((series) => chart.legend.some((entry) => alike(entry, series)));
  const unlisted =
    chart.isAnnotated && chart.kind === 'pie'
      ? []
      : drawn.filter((series) => isUnlisted(series, listed, comparer));
  const [missing] = unlisted;
  const summary = stray
    ? `The legend lists ${quote(stray.text, 30)} as ${hexOf(stray)}, but the chart draws nothing in that colour.`
    : missing &&
      `The chart draws ${plural(unlisted.length, 'series', 'series')} that the legend leaves out, such as the one in ${hexOf(missing)}.`;
  if (!summary) return undefined;
  return fail(chart.surface, {
    summary,
    measured: { entries: chart.legend.length, strayEntries: strays.length, unlistedSeries: unlisted.length },
    box: unionOf([chart.plot, ...chart.legend.map(({ box }) => box)]),
  });
}

export const legendMismatch = defineCheck({
  id: 'legend-mismatch',
  title: 'A legend is at odds with its chart',
  category: 'charts',
  severity: 'medium',
  why: 'Readers trust the legend, so they take the data for something that it is not.',
  fix: 'Build the legend from the names and colours of the series that are drawn.',
  needs: ['page'],

  run: (input) =>
    eachChart(input, (chart) => {
      const entries = chart.legend.filter((entry) => !entry.isOff && isKnown(entry));
      const palettes = new Set(drawnSeriesOf(chart).map(({ colours }) => colours.join()));
      if (chart.legend.length < 2 || palettes.size === 0 || palettes.size > MOST_COLOURS) return undefined;
      const comparer = comparerFor(chart);
      return misnamed(chart, entries, comparer) ?? miscoloured(chart, entries, comparer);
    }),
});
