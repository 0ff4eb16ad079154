// Every page that was audited, the worst first.

import { memoise } from '../../../core/collections.js';
import { countBySeverity, SEVERITIES } from '../../../core/severity.js';
import { useReport } from './context.js';
import { Crop } from './crop.js';
import { type FilterProps, Search } from './filters.js';
import { Empty, Paged, Tally } from './parts.js';
import type { Report } from './report.js';
import { screenHref } from './route.js';
import { counted, placeName, sizeName } from './words.js';

const PAGES_AT_ONCE = 24;

/** A journey's steps have their filmstrip, unless the run has nothing else. */
export const pagesOf = memoise((report: Report) => {
  const seen = report.screens
    .map((screen, index) => ({ screen, findings: report.findingsOn(index) }))
    .filter(({ screen }) => screen.tiles.length > 0)
    .map((page) => ({ ...page, counts: countBySeverity(page.findings) }));
  const pages = seen.filter(({ screen }) => !screen.isInJourney);
  if (pages.length === 0) return seen;
  return pages.sort(
    (a, b) => SEVERITIES.map((severity) => b.counts[severity] - a.counts[severity]).find(Boolean) ?? 0,
  );
});

export function Pages({ params, refine }: FilterProps) {
  const wanted = params.q?.trim().toLowerCase() ?? '';
  const pages = pagesOf(useReport()).filter(({ screen }) =>
    `${placeName(screen)} ${screen.viewport} ${screen.state ?? ''}`.toLowerCase().includes(wanted),
  );
  return (
    <>
      <div class="heading">
        <div>
          <h1 tabIndex={-1}>Pages</h1>
          <p role="status">{counted(pages.length, 'screenshot')}. Open one to see its findings in place.</p>
        </div>
        <search class="filters">
          <Search params={params} refine={refine} label="Search pages" />
        </search>
      </div>
      {pages.length === 0 && <Empty title="No page matches" />}
      <Paged
        items={pages}
        size={PAGES_AT_ONCE}
        class="wall pages"
        count={Number(params.show) || 0}
        onMore={(count) => refine({ show: String(count) })}
      >
        {({ screen, findings }) => (
          <li key={screen.name}>
            <a class="card" href={screenHref(screen)}>
              <div class="proof" aria-hidden="true">
                <Crop
                  shot={{ screenshot: screen.tiles[0] }}
                  framing={{ aspect: 1.6, minWidthPx: 900, scale: screen.scale }}
                  label={`The top of ${screen.page}`}
                />
              </div>
              <div class="body">
                <h2>{screen.page}</h2>
                <small>{[sizeName(screen.viewport), screen.state].filter(Boolean).join(' · ')}</small>
                {findings.length > 0 ? (
                  <Tally findings={findings} />
                ) : (
                  <p class="tags">
                    <span class="tag good">No findings</span>
                  </p>
                )}
              </div>
            </a>
          </li>
        )}
      </Paged>
    </>
  );
}
