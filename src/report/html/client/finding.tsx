// One finding in full, with every place where it was seen.
import { uniqueBy } from '../../../core/collections.js';
import { describeCause, fullSelectorOf, NEW_BECAUSE, whyOf } from '../../finding-words.js';
import type { ShownFinding, Sighting } from '../data.js';
import { useReport } from './context.js';
import { CopyButtons } from './copy.js';
import { Proof } from './crop.js';
import type { FilterProps } from './filters.js';
import { CauseCode, Fix, Icon, Paged, Tags } from './parts.js';
import { bestOf } from './report.js';
import { findingHref, screenHref } from './route.js';
import { Widths } from './widths.js';
import { counted, measurementOf, placeName, SOURCE_NAMES } from './words.js';

const SIGHTINGS_AT_ONCE = 10;
const NARROW = '(max-width: 700px)';

function Facts({ finding, sighting }: { finding: ShownFinding; sighting: Sighting | undefined }) {
  const cause = describeCause(finding.cause);
  const facts: [label: string, value: string | undefined, isCode?: boolean][] = [
    ...Object.entries(sighting?.measured ?? {}).map(([name, value]) => measurementOf(name, value)),
    ['Element', finding.locator, true],
    ['Selector', fullSelectorOf(sighting), true],
    ['Component', cause.component, true],
    ['Test id', cause['test id'], true],
    ['WCAG', finding.wcag?.join(', ')],
    ['Why it is new', finding.newBecause && NEW_BECAUSE[finding.newBecause]],
    ['Rule', finding.checkId, true],
    ['Source', SOURCE_NAMES[finding.source]],
    ['Fingerprint', finding.fingerprint, true],
  ];
  return (
    <dl class="facts">
      {facts
        .filter(([, value]) => value)
        .map(([label, value, isCode], index) => (
          <div key={index}>
            <dt>{label}</dt>
            <dd>{isCode ? <code>{value}</code> : value}</dd>
          </div>
        ))}
    </dl>
  );
}

function Neighbours({ finding }: { finding: ShownFinding }) {
  const { findings } = useReport();
  const index = findings.indexOf(finding);
  const [previous, next] = [findings[index - 1], findings[index + 1]];
  return (
    <nav class="trail" aria-label="Other findings">
      <a href="#findings">
        <Icon name="back" /> All findings
      </a>
      <span>
        {index + 1} of {findings.length.toLocaleString('en')}
      </span>
      {previous && <a href={findingHref(previous)}>Previous</a>}
      {next && <a href={findingHref(next)}>Next</a>}
    </nav>
  );
}

export function Finding({ finding, params, refine }: FilterProps & { finding: ShownFinding }) {
  const report = useReport();
  const { sightings, summary } = finding;
  const sighting = sightings[Number(params.at ?? Number.NaN) - 1] ?? bestOf(report, sightings);
  const screen = sighting && report.screenOf(sighting);
  const why = whyOf(finding);
  // Each page and viewport once, before the repeats.
  const inOrder = [
    ...new Set([...uniqueBy(sightings, (one) => placeName(report.screenOf(one))), ...sightings]),
  ];
  const show = (index: number) => {
    refine({ at: String(index + 1) });
    document.querySelector('figure')?.scrollIntoView({ block: 'nearest' });
  };
  return (
    <article class={finding.severity}>
      <Neighbours finding={finding} />
      <div class="title">
        <h1 tabIndex={-1}>{finding.rule}</h1>
        <Tags finding={finding} />
      </div>
      <div class="split">
        <figure class="card">
          <Proof sighting={sighting} aspect={1.6} minWidthPx={matchMedia(NARROW).matches ? 375 : 620} />
          {screen?.name && (
            <figcaption>
              <a href={screenHref(screen, { finding: finding.fingerprint })}>See it on {placeName(screen)}</a>
              {screen.state && <small>{screen.state}</small>}
            </figcaption>
          )}
        </figure>
        <div class="card body">
          <p class="lead">{summary}</p>
          {why && <p class="quiet">{why}</p>}
          <CauseCode cause={finding.cause} />
          <Widths sightings={sightings} />
          <Fix finding={finding} />
          <CopyButtons finding={finding} withLink />
          <Facts finding={finding} sighting={sighting} />
        </div>
      </div>
      {sightings.length > 1 && (
        <section>
          <h2>Seen {counted(sightings.length, 'time')}</h2>
          <Paged items={inOrder} size={SIGHTINGS_AT_ONCE} class="sightings">
            {(one, index) => (
              <li key={index}>
                <button
                  type="button"
                  class="card"
                  aria-pressed={one === sighting}
                  onClick={() => show(sightings.indexOf(one))}
                >
                  <Proof sighting={{ ...one, baseline: undefined }} aspect={2} minWidthPx={375} />
                  <span>
                    {placeName(report.screenOf(one))}
                    <small>{report.screenOf(one).state ?? one.selector}</small>
                  </span>
                </button>
              </li>
            )}
          </Paged>
        </section>
      )}
    </article>
  );
}
