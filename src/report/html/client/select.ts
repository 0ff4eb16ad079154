// Which findings the filters and the search leave.
import { memoise } from '../../../core/collections.js';
import type { ShownFinding, Sighting } from '../data.js';
import type { Report } from './report.js';
import type { Params } from './route.js';

const FILTERS = ['q', 'severity', 'category', 'page', 'viewport', 'source', 'status', 'rule'] as const;

export const filtersIn = (params: Params): Params =>
  Object.fromEntries(FILTERS.flatMap((name) => (params[name] ? [[name, params[name]]] : [])));

export const NO_FILTERS: Params = Object.fromEntries([...FILTERS, 'show'].map((name) => [name, undefined]));

const searchTextsOf = memoise((report: Report) =>
  memoise((finding: ShownFinding) => {
    const { fingerprint, checkId, rule, summary, locator, wcag = [], cause = {}, sightings } = finding;
    const places = new Set(
      sightings.flatMap((sighting) => [sighting.selector, report.screenOf(sighting).page]),
    );
    return [fingerprint, checkId, rule, summary, locator, ...wcag, ...Object.values(cause), ...places]
      .join('\n')
      .toLowerCase();
  }),
);

export function sightingsIn(
  report: Report,
  { sightings }: ShownFinding,
  { page, viewport }: Params,
): Sighting[] {
  if (!page && !viewport) return sightings;
  return sightings.filter((sighting) => {
    const screen = report.screenOf(sighting);
    return (!page || screen.page === page) && (!viewport || screen.viewport === viewport);
  });
}

export function selectFindings(
  report: Report,
  findings: readonly ShownFinding[],
  params: Params,
): ShownFinding[] {
  const { q = '', severity, category, source, status, rule, page, viewport } = params;
  const words = q.toLowerCase().split(/\s+/).filter(Boolean);
  const searchTextOf = searchTextsOf(report);
  return findings.filter(
    (finding) =>
      (!severity || severity.split(',').includes(finding.severity)) &&
      (!category || finding.category === category) &&
      (!source || finding.source === source) &&
      (!status || finding.status === status) &&
      (!rule || finding.checkId === rule) &&
      (!(page || viewport) || sightingsIn(report, finding, params).length > 0) &&
      words.every((word) => searchTextOf(finding).includes(word)),
  );
}
