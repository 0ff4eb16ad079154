// Some sites have no end: a calendar always has a next month, and filters combine in every way.
import { groupBy } from '../../core/collections.js';
import { partsOf } from './addresses.js';

const MAX_ROUTE_LENGTH = 1000;
const MAX_SEGMENTS = 15;
/** A wrong relative link makes `/docs/docs/docs/…`. */
const MAX_REPEATS = 2;
const PAGES_PER_CALENDAR = 12;
const COMBINATIONS_PER_PATH = 50;
const PAGES_PER_LIST = 50;

const DATE = /(^|[/=])(19|2\d)\d\d[-/](0?[1-9]|1[0-2]|W\d\d?)([-/]\d\d?)?(\.html?)?($|[&?])/;
const CALENDAR_WORD = /(^|[/?&_-])([ck]alend[ae]r\w*|agenda|year|month|week|day|date)[/=?][^/]*\d/i;
const LIST_PAGE = /(^|[/?&])(page|paged|offset|start)[/=]\d+/i;

/** Returns the function that counts a route in, and says whether it is one too many of its kind. */
export function createTrapGuard(): (route: string) => boolean {
  const counts = new Map<string, number>();
  const isOver = (kind: string, limit: number) => {
    const count = (counts.get(kind) ?? 0) + 1;
    counts.set(kind, count);
    return count > limit;
  };

  return (route) => {
    const { segments, parameters } = partsOf(route);
    const named = segments.filter((segment) => !/^\d+$/.test(segment));
    const loops = [...groupBy(named, (segment) => segment).values()].some(
      ({ length }) => length > MAX_REPEATS,
    );
    if (loops || segments.length > MAX_SEGMENTS || route.length > MAX_ROUTE_LENGTH) return true;

    const path = segments.join('/');
    const whole = `${path}?${parameters.map((pair) => pair.join('=')).join('&')}`;
    const shape = whole.replace(/(?<==)-|\d+/g, '');
    if (DATE.test(whole) || CALENDAR_WORD.test(whole)) return isOver(`calendar ${shape}`, PAGES_PER_CALENDAR);
    if (parameters.length > 1) return isOver(`filters ${path}`, COMBINATIONS_PER_PATH);
    return LIST_PAGE.test(whole) && isOver(`list ${shape}`, PAGES_PER_LIST);
  };
}
