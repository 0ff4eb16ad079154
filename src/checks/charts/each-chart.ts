import { chartsOf, type PageChart } from '../../facts/charts/charts.js';
import type { Page, PageNode } from '../../facts/page.js';
import { type Ask, INAPPLICABLE, type Result, undecided } from '../check.js';

export const unreadable = (canvas: PageNode): Result =>
  undecided(canvas, 'a chart is on a canvas whose library cannot be read.');

/** What `judge` says of each chart on the page. A chart that cannot be read is undecided. */
export function* eachChart(
  { page, ask }: { page: Page; ask: Ask },
  judge: (chart: PageChart) => Result | undefined,
): Generator<Result> {
  const { charts, unread } = chartsOf(page, ({ index }) => ask('chart', { node: index }));
  if (charts.length + unread.length === 0) yield INAPPLICABLE;
  yield* unread.map(unreadable);
  yield* charts.flatMap((chart) => judge(chart) ?? []);
}

/** For the checks that need to know where labels are. */
export const unlessPlaced = ({ surface, hasUnplacedTicks }: PageChart): Result | undefined =>
  hasUnplacedTicks
    ? undecided(surface, 'the library of a chart does not say where its labels are.')
    : undefined;
