// One screen with its findings drawn on it. A box selects its entry in the list, and an entry its box.
import { useEffect, useState } from 'preact/hooks';

import { truncate } from '../../../core/text.js';
import type { Screen, ShownFinding } from '../data.js';
import { useReport } from './context.js';
import { NoPicture } from './crop.js';
import { type FilterProps, Filters } from './filters.js';
import { CauseCode, Fix, Icon, Paged } from './parts.js';
import { findingHref, screenHref } from './route.js';
import { selectFindings } from './select.js';
import { type Mark, Tile } from './tile.js';
import { Widths } from './widths.js';
import { capitalised, counted, placeName, sizeName } from './words.js';

const FACETS = ['severity', 'category', 'source', 'status'] as const;
/** A shorter list needs no filters. */
const MIN_FILTERED = 8;
/** More would hide the page, and slow the search. */
const MAX_BOXES = 300;
const ENTRIES_AT_ONCE = 50;
const MAX_SUMMARY_LENGTH = 200;

function captionOf(path: string): string {
  if (path.includes('.scrolled-')) return 'With a pane scrolled';
  return path.includes('.before.') ? 'Just before the action' : 'Another picture of this screen';
}

function Entry({
  finding,
  number,
  isChosen,
  onToggle,
}: Omit<Mark, 'box'> & { isChosen: boolean; onToggle(): void }) {
  return (
    <li class={`entry ${finding.severity}${isChosen ? ' chosen' : ''}`}>
      <button type="button" aria-expanded={isChosen} onClick={onToggle}>
        <span class="pin">{number}</span>
        <span>
          <b>{finding.rule}</b>
          <small>
            {capitalised(finding.severity)} · {truncate(finding.summary, MAX_SUMMARY_LENGTH)}
          </small>
        </span>
      </button>
      {isChosen && (
        <div class="body">
          <CauseCode cause={finding.cause} />
          <Widths sightings={finding.sightings} />
          <Fix finding={finding} />
          <a href={findingHref(finding)}>Open this finding</a>
        </div>
      )}
    </li>
  );
}

function Siblings({ screen }: { screen: Screen }) {
  const { screens, films } = useReport();
  const film = films.find(({ frames }) => frames.some((frame) => screens[frame.screen] === screen));
  const links = film
    ? film.frames.flatMap((frame) => {
        const step = screens[frame.screen];
        return step?.tiles.length ? { to: step, text: `Step ${frame.number}` } : [];
      })
    : screens
        .filter(({ url, isInJourney, tiles }) => url === screen.url && !isInJourney && tiles.length > 0)
        .map((to) => ({
          to,
          text: `${sizeName(to.viewport)}${to.state ? `, ${to.state.toLowerCase()}` : ''}`,
        }));
  if (links.length < 2) return null;
  return (
    <nav class="siblings" aria-label={film ? 'Steps' : 'Viewports'}>
      {links.map(({ to, text }) => (
        <a key={to.name} href={screenHref(to)} aria-current={to === screen ? 'page' : undefined}>
          {text}
        </a>
      ))}
    </nav>
  );
}

function bringIntoView(element: Element | null): void {
  if (!element) return;
  const { top, bottom, height } = element.getBoundingClientRect();
  if (top < 0 || bottom > innerHeight)
    element.scrollIntoView({ block: height > innerHeight ? 'start' : 'center' });
}

export function Page({ screen, params, refine }: FilterProps & { screen: Screen }) {
  const report = useReport();
  const index = report.screens.indexOf(screen);
  const all = report.findingsOn(index);
  const findings = selectFindings(report, all, params);
  const chosen = findings.find(({ fingerprint }) => fingerprint === params.finding);
  const [reveal, setReveal] = useState('.mark.chosen');
  const choose = (finding: ShownFinding | undefined, counterpart: string) => {
    setReveal(counterpart);
    refine({ finding: finding?.fingerprint });
  };
  useEffect(() => {
    if (!chosen) return;
    document.querySelector('.entry.chosen')?.scrollIntoView({ block: 'nearest' });
    bringIntoView(document.querySelector(reveal));
  }, [chosen, reveal]);

  const allMarks = findings.flatMap((finding, place) =>
    finding.sightings.flatMap(({ screen: at, screenshot, box }) =>
      at === index && screenshot && box ? { finding, number: place + 1, box, screenshot } : [],
    ),
  );
  const marks = allMarks.filter(({ finding }, place) => place < MAX_BOXES || finding === chosen);
  const paths = [...new Set([...screen.tiles, ...marks.map(({ screenshot }) => screenshot)])];
  return (
    <>
      <nav class="trail" aria-label="Back">
        <a href={screen.isInJourney ? '#journeys' : '#pages'}>
          <Icon name="back" /> {screen.isInJourney ? 'All journeys' : 'All pages'}
        </a>
      </nav>
      <div class="heading">
        <div>
          <h1 tabIndex={-1}>{placeName(screen)}</h1>
          {screen.state && <p>{screen.state}</p>}
          {screen.blocker && <p>{screen.blocker.note}</p>}
        </div>
        <Siblings screen={screen} />
      </div>
      {all.length >= MIN_FILTERED && (
        <Filters params={params} refine={refine} findings={all} facets={FACETS} />
      )}
      <div class="split on-page">
        <section class="card entries" aria-label="Findings on this page">
          <h2 aria-live="polite">{counted(findings.length, 'finding')}</h2>
          <Paged
            items={findings}
            size={ENTRIES_AT_ONCE}
            class="list"
            count={Math.max(chosen ? findings.indexOf(chosen) + 1 : 0, Number(params.show) || 0)}
            onMore={(count) => refine({ show: String(count) })}
          >
            {(finding, place) => (
              <Entry
                key={finding.fingerprint}
                finding={finding}
                number={place + 1}
                isChosen={finding === chosen}
                onToggle={() => choose(finding === chosen ? undefined : finding, '.mark.chosen')}
              />
            )}
          </Paged>
        </section>
        <div class="card canvas">
          {allMarks.length > MAX_BOXES && (
            <p class="status">
              The worst {MAX_BOXES} boxes are drawn, and those of the finding that you choose.
            </p>
          )}
          {paths.length === 0 && <NoPicture path={undefined} />}
          {paths.map((path) => (
            <figure key={path}>
              {!screen.tiles.includes(path) && <figcaption>{captionOf(path)}</figcaption>}
              <Tile
                screen={screen}
                path={path}
                marks={marks.filter(({ screenshot }) => screenshot === path)}
                chosen={chosen}
                onPick={(finding) => choose(finding, '.entry.chosen')}
              />
            </figure>
          ))}
        </div>
      </div>
    </>
  );
}
