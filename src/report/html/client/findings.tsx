// The first view: the verdict, and the findings as a wall of crops.
import { groupBy } from '../../../core/collections.js';
import { truncate } from '../../../core/text.js';
import type { ShownFinding } from '../data.js';
import { useReport } from './context.js';
import { CopyButtons } from './copy.js';
import { Proof } from './crop.js';
import { Counts, type FilterProps, Filters } from './filters.js';
import { Hero } from './hero.js';
import { CauseCode, Empty, Fix, Paged, Tags } from './parts.js';
import { bestOf } from './report.js';
import { findingHref, hrefOf, type Params, screenHref } from './route.js';
import { filtersIn, NO_FILTERS, selectFindings, sightingsIn } from './select.js';
import { Widths } from './widths.js';
import { counted, placeName } from './words.js';

const FACETS = ['category', 'rule', 'page', 'viewport', 'source', 'status'] as const;
const CARDS_AT_ONCE = 24;
/** In a long list, so that a rule that fails everywhere does not bury the others. */
const CARDS_PER_RULE = 3;
const MAX_SUMMARY_LENGTH = 240;
const MAX_LOCATOR_LENGTH = 110;

function Card({ finding, params, alike }: { finding: ShownFinding; params: Params; alike: number }) {
  const report = useReport();
  const sightings = sightingsIn(report, finding, params);
  const sighting = bestOf(report, sightings);
  const screen = sighting && report.screenOf(sighting);
  const others = new Set(sightings.map((one) => placeName(report.screenOf(one)))).size - 1;
  return (
    <li class={`card finding ${finding.severity}`}>
      <div class="proof">
        <Proof sighting={sighting} aspect={2} minWidthPx={375} />
      </div>
      <div class="body">
        <h2>
          <a href={findingHref(finding)}>{finding.rule}</a>
        </h2>
        <Tags finding={finding} />
        <p>{truncate(finding.summary, MAX_SUMMARY_LENGTH)}</p>
        <CauseCode cause={finding.cause} />
        <Widths sightings={sightings} />
        <Fix finding={finding} />
        <div class="where">
          <code>{truncate(finding.locator, MAX_LOCATOR_LENGTH)}</code>
          {screen?.name && (
            <a href={screenHref(screen, { finding: finding.fingerprint })}>
              {placeName(screen)}
              {others > 0 && `, and ${others} more`}
            </a>
          )}
          {alike > CARDS_PER_RULE && (
            <a href={hrefOf('findings', { ...filtersIn(params), rule: finding.checkId })}>
              All {alike.toLocaleString('en')} of {finding.checkId}
            </a>
          )}
        </div>
        <CopyButtons finding={finding} />
      </div>
    </li>
  );
}

function Fixed() {
  const { baseline } = useReport();
  if (!baseline?.fixed.length) return null;
  return (
    <section class="card panel">
      <h2>Fixed since {baseline.name}</h2>
      <Paged items={baseline.fixed} size={10} class="rows">
        {({ fingerprint, checkId, locator, pages }) => (
          <li key={fingerprint}>
            {checkId} on <code>{locator}</code>
            <small>
              {pages[0]}
              {pages.length > 1 && `, and ${pages.length - 1} more`}
            </small>
          </li>
        )}
      </Paged>
    </section>
  );
}

function List({ params, refine }: FilterProps) {
  const report = useReport();
  const selected = selectFindings(report, report.findings, params);
  const rules = groupBy(selected, ({ checkId }) => checkId);
  const mayFold = selected.length > CARDS_AT_ONCE && rules.size > 1 && !params.all;
  const firstOfEach = new Set([...rules.values()].flatMap((rule) => rule.slice(0, CARDS_PER_RULE)));
  const listed = mayFold ? selected.filter((finding) => firstOfEach.has(finding)) : selected;
  const isFolded = listed.length < selected.length;
  const isFiltered = Object.keys(filtersIn(params)).length > 0;
  const total = counted(report.findings.length, 'finding');
  return (
    <>
      <div class="status">
        <p role="status">
          {isFiltered ? `${selected.length.toLocaleString('en')} of ${total}` : total},{' '}
          {report.baseline && !report.changesOnly ? 'the new and the worst first' : 'the worst first'}
          {isFolded && `, at most ${CARDS_PER_RULE} of each rule`}
        </p>
        {isFolded && (
          <button type="button" class="plain" onClick={() => refine({ all: '1' })}>
            List all
          </button>
        )}
        {isFiltered && (
          <button type="button" class="plain" onClick={() => refine(NO_FILTERS)}>
            Clear filters
          </button>
        )}
      </div>
      {listed.length === 0 ? (
        <Empty title="No finding matches">
          <p>Try fewer words, or clear the filters.</p>
        </Empty>
      ) : (
        <Paged
          items={listed}
          size={CARDS_AT_ONCE}
          class="wall"
          count={Number(params.show) || 0}
          onMore={(count) => refine({ show: String(count) })}
        >
          {(finding) => (
            <Card
              key={finding.fingerprint}
              finding={finding}
              params={params}
              alike={isFolded ? (rules.get(finding.checkId)?.length ?? 0) : 0}
            />
          )}
        </Paged>
      )}
    </>
  );
}

export function Findings(props: FilterProps) {
  const { findings, verdict } = useReport();
  return (
    <>
      <Hero>{findings.length > 0 && <Counts {...props} />}</Hero>
      {findings.length > 0 ? (
        <>
          <Filters {...props} findings={findings} facets={FACETS} />
          <List {...props} />
        </>
      ) : (
        <Empty title={verdict === 'BLOCKED' ? 'No page was audited' : 'No findings'}>
          <p>
            The verdict covers only what was seen. <a href="#not-seen">Read what was not.</a>
          </p>
        </Empty>
      )}
      <Fixed />
    </>
  );
}
