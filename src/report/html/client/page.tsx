// One screen with its findings drawn on it. A box selects its entry in the list, and an entry its box.
import { useEffect, useState } from 'preact/hooks';
import { areaOf, type Box, contains, inflate } from '../../../core/geometry.js';
import { truncate } from '../../../core/text.js';
import type { Screen, ShownFinding } from '../data.js';
import { useReport } from './context.js';
import { NoPicture, Outline } from './crop.js';
import { type FilterProps, Search } from './filters.js';
import { CauseCode, Fix, Icon, Paged } from './parts.js';
import { findingHref, screenHref } from './route.js';
import { selectFindings } from './select.js';
import { Widths } from './widths.js';
import { capitalised, counted, placeName, sizeName } from './words.js';

const ENTRIES_AT_ONCE = 50;
const MAX_SUMMARY_LENGTH = 200;
/** A click this near a box, or on its number, selects it. In CSS pixels of the page, as is the next. */
const REACH_PX = 14;
const PIN_RADIUS_PX = 11;
/** Beyond this many boxes, numbers hide the page, so only the chosen finding has them. */
const MAX_PINS = 60;

interface Mark {
  finding: ShownFinding;
  number: number;
  box: Box;
}

interface TileProps {
  screen: Screen;
  path: string;
  marks: Mark[];
  chosen: ShownFinding | undefined;
  onPick(finding: ShownFinding | undefined): void;
}

function Tile({ screen, path, marks, chosen, onPick }: TileProps) {
  const picture = useReport().pictureAt(path);
  if (!picture) return <NoPicture path={path} />;
  const { width, height } = picture;
  const { scale } = screen;
  const radius = PIN_RADIUS_PX * scale * Math.max(1, width / scale / 900);
  const pick = ({ clientX, clientY, currentTarget }: MouseEvent) => {
    const frame = (currentTarget as Element).getBoundingClientRect();
    const zoom = width / frame.width;
    const point = { x: (clientX - frame.x) * zoom, y: (clientY - frame.y) * zoom, w: 0, h: 0 };
    const hits = marks
      .filter(({ box }) => contains(inflate(box, REACH_PX * scale), point))
      .sort((a, b) => areaOf(a.box) - areaOf(b.box))
      .map(({ finding }) => finding);
    // Another click on the same spot goes on to the next box there.
    const distinct = [...new Set(hits)];
    onPick(distinct[((chosen ? distinct.indexOf(chosen) : -1) + 1) % distinct.length]);
  };
  const onTopLast = marks
    .toReversed()
    .sort((a, b) => Number(a.finding === chosen) - Number(b.finding === chosen));
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the list beside it does the same for the keyboard
    <svg
      class={chosen ? 'tile has-chosen' : 'tile'}
      role="img"
      aria-label={`${placeName(screen)}, with ${counted(marks.length, 'outline')}`}
      viewBox={`0 0 ${width} ${height}`}
      style={{ maxWidth: `${width / scale}px` }}
      onClick={pick}
    >
      <image href={picture.url} width={width} height={height} />
      {onTopLast.map(({ finding, number, box }, index) => (
        <g key={index} class={`mark ${finding.severity}${finding === chosen ? ' chosen' : ''}`}>
          <Outline box={box} scale={scale} />
          {(marks.length <= MAX_PINS || finding === chosen) && (
            <g
              transform={`translate(${Math.max(box.x - radius / 2, radius)} ${Math.max(box.y - radius / 2, radius)})`}
            >
              <circle r={radius} />
              <text font-size={radius * (number > 99 ? 0.9 : 1.2)}>{number}</text>
            </g>
          )}
        </g>
      ))}
    </svg>
  );
}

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
          <p class="fix">
            <b>Fix</b> <Fix finding={finding} />
          </p>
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

export function Page({ screen, params, refine }: FilterProps & { screen: Screen }) {
  const report = useReport();
  const index = report.screens.indexOf(screen);
  const findings = selectFindings(report, report.findingsOn(index), params);
  const chosen = findings.find(({ fingerprint }) => fingerprint === params.finding);
  const [reveal, setReveal] = useState('.mark.chosen');
  const choose = (finding: ShownFinding | undefined, counterpart: string) => {
    setReveal(counterpart);
    refine({ finding: finding?.fingerprint });
  };
  useEffect(() => {
    if (!chosen) return;
    document.querySelector('.entry.chosen')?.scrollIntoView({ block: 'nearest' });
    document
      .querySelector(reveal)
      ?.scrollIntoView({ block: reveal === '.mark.chosen' ? 'center' : 'nearest' });
  }, [chosen, reveal]);

  const marks = findings.flatMap((finding, place) =>
    finding.sightings.flatMap(({ screen: at, screenshot, box }) =>
      at === index && screenshot && box ? { finding, number: place + 1, box, screenshot } : [],
    ),
  );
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
      <div class="split on-page">
        <section class="card entries" aria-label="Findings on this page">
          <div class="filters">
            <h2 aria-live="polite">{counted(findings.length, 'finding')}</h2>
            {report.findingsOn(index).length > 1 && (
              <Search params={params} refine={refine} label="Search this page" />
            )}
          </div>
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
