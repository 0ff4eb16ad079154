import { areaOf, inflate, shareInside } from '../../core/geometry.js';
import { chartsOf, type PageChart } from '../../facts/charts/charts.js';
import {
  areLayers,
  type Boxed,
  isBoxed,
  isNamedChart,
  surfacesOf,
  textsIn,
} from '../../facts/charts/surroundings.js';
import { panesOf } from '../../facts/clipping.js';
import { svgAround } from '../../facts/dom.js';
import { areNested, closest, descendantsOf, isInside, type Page, type PageNode } from '../../facts/page.js';
import { isVisible, paintedPart, visibleElementsOf } from '../../facts/visibility.js';
import { isOneColour } from '../blank.js';
import { type Ask, defineCheck, type Failure, fail, INAPPLICABLE, undecided } from '../check.js';
import { unreadable } from './each-chart.js';

const LEAST_BLANK = { w: 150, h: 100 };
/** Leaves out the border and the round corners. */
const EDGE_PX = 8;

const isWaiting = (node: PageNode): boolean =>
  closest(node, ({ attrs, flags }) => attrs['aria-busy'] === 'true' || flags.includes('looping')) !==
  undefined;

function withoutData({ surface, series, plot, kind, isAnnotated }: PageChart): Failure | undefined {
  // A reader may have switched the series off, and another layer may hold the marks.
  const isSwitchedOff = series.some(({ isHidden }) => isHidden);
  const isLayered = surfacesOf(surface.page).some(
    (other) => other.tag !== surface.tag && areLayers(other, surface),
  );
  if (
    series.some(({ points }) => points > 0) ||
    isAnnotated ||
    isSwitchedOff ||
    isLayered ||
    isWaiting(surface)
  )
    return undefined;
  return fail(surface, {
    summary: `The chart draws ${kind === 'axes' ? 'its axes, but no data' : 'no slices'}, and no message says why.`,
    measured: { points: 0 },
    box: areaOf(plot) > 0 ? plot : undefined,
  });
}

/** The innermost places that the page has set aside for a chart, and in which it shows no words. */
function placesForCharts(page: Page): Boxed[] {
  const isRoomy = ({ box }: Boxed) => box.w >= LEAST_BLANK.w && box.h >= LEAST_BLANK.h;
  const named = visibleElementsOf(page)
    .filter(isBoxed)
    .filter(isRoomy)
    .filter((el) => isNamedChart(el) && !(el.parent && svgAround(el.parent)));
  return named
    .filter((el, at) => !isInside(named[at + 1] ?? page.nodes[0] ?? el, el))
    .filter((el) => textsIn(el).length === 0 && !isWaiting(el) && el.style.position !== 'absolute')
    .map((el) => surfacesOf(page).find((surface) => isInside(surface, el)) ?? el);
}

function* blankPlaces(page: Page, charts: readonly PageChart[], ask: Ask) {
  const places = placesForCharts(page).filter((el) => !charts.some(({ surface }) => areNested(surface, el)));
  for (const el of places) {
    // Only bare wrappers may stand in it: an image or a frame that failed is another check's to report.
    const holdsPicture = descendantsOf(el).some(
      (node) => node.tag !== '#text' && isVisible(node) && node.tag !== 'div',
    );
    if (holdsPicture && el.tag !== 'svg') continue;
    const shown = paintedPart(el);
    if (!shown || shareInside(el.box, shown) < 0.9) {
      if (descendantsOf(el).length === 0 && panesOf(el).length > 0)
        yield undecided(el, 'the place of a chart is scrolled out of sight.');
      continue;
    }
    const pixels = ask('pixels', { box: inflate(shown, -EDGE_PX) });
    if (!pixels || !isOneColour(pixels)) continue;
    const [widthPx, heightPx] = [Math.round(el.box.w), Math.round(el.box.h)];
    yield fail(el, {
      summary: `The ${widthPx} by ${heightPx} px place of a chart is blank.`,
      measured: { widthPx, heightPx },
    });
  }
  if (places.length + charts.length === 0) yield INAPPLICABLE;
}

export const emptyChart = defineCheck({
  id: 'empty-chart',
  title: 'A chart drew nothing',
  category: 'charts',
  severity: 'high',
  why: 'Readers cannot tell whether there is no data, or the chart is broken or still loading.',
  fix: 'Check that the library loads and gets its data, and show a message when there is none.',
  needs: ['page'],

  *run({ page, ask }) {
    const { charts, unread } = chartsOf(page, ({ index }) => ask('chart', { node: index }));
    yield* charts.flatMap((chart) => withoutData(chart) ?? []);
    const blanks = [...blankPlaces(page, charts, ask)];
    yield* blanks;
    // Pixels tell a blank canvas, but not one that has its axes and no data.
    yield* unread
      .filter((canvas) => !blanks.some((result) => 'subject' in result && result.subject === canvas))
      .map(unreadable);
  },
});
