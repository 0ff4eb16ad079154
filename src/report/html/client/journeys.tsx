// Each walk as a filmstrip, with the points that its steps cost.
import { toneOfScore } from '../../score-tone.js';
import type { Film, Frame, Scores } from '../data.js';
import { useReport } from './context.js';
import { Crop } from './crop.js';
import { Icon, Paged } from './parts.js';
import { screenHref } from './route.js';
import { ScoreCards } from './scores.js';
import { counted, durationOf, personaName, sizeName } from './words.js';

const FILMS_AT_ONCE = 6;
const STATUSES = {
  pass: { icon: 'good', text: 'Passed' },
  fail: { icon: 'bad', text: 'Failed' },
  skip: { icon: 'skip', text: 'Not reached' },
} as const;

type Experience = Scores['experiences'][number];

const pointsOf = (points: number): string => `−${Math.round(points * 10) / 10}`;

function Still({ frame, lost }: { frame: Frame; lost: number }) {
  const screen = useReport().screenOf(frame);
  const { icon, text } = STATUSES[frame.status];
  const content = (
    <>
      <div class="proof" aria-hidden="true">
        {frame.screenshot ? (
          <Crop
            shot={frame}
            framing={{ aspect: 1.4, minWidthPx: 375, scale: screen.scale }}
            label={frame.text}
          />
        ) : (
          <div class="no-picture" style={{ aspectRatio: 1.4 }} />
        )}
      </div>
      <div class="body">
        <p class="tags">
          <span class={`seal ${icon}`} {...(frame.status === 'pass' && { role: 'img', 'aria-label': text })}>
            <Icon name={icon} />
          </span>
          <span>{frame.status === 'pass' ? durationOf(frame.durationMs) : text}</span>
          {lost > 0 && <span class="tag bad">{pointsOf(lost)}</span>}
        </p>
        <p>
          <b>{frame.number}.</b> {frame.text}
        </p>
      </div>
    </>
  );
  return (
    <li class={frame.status}>
      {screen.tiles.length > 0 ? (
        <a class="card" href={screenHref(screen)}>
          {content}
        </a>
      ) : (
        <div class="card">{content}</div>
      )}
    </li>
  );
}

function Losses({ experience, isNamed }: { experience: Experience; isNamed: boolean }) {
  const { persona, score, losses } = experience;
  if (losses.length === 0) return null;
  return (
    <details>
      <summary>
        Why {isNamed ? personaName(persona) : 'it'} scores {score}
      </summary>
      <ul class="rows losses">
        {losses.map(({ step, points, reason }, index) => (
          <li key={index}>
            <span class="tag bad">{pointsOf(points)}</span>
            <span>
              {step > 0 && <b>Step {step}. </b>}
              {reason}
            </span>
          </li>
        ))}
      </ul>
    </details>
  );
}

function Filmstrip({ film }: { film: Film }) {
  const report = useReport();
  const { journey, persona, frames } = film;
  const experiences = report.scores?.experiences.filter(({ walk }) => walk === film.walk) ?? [];
  const own = experiences.find((experience) => experience.persona === persona?.key);
  const lostAt = (number: number) =>
    own?.losses.reduce((sum, { step, points }) => (step === number ? sum + points : sum), 0) ?? 0;
  const passed = frames.filter(({ status }) => status === 'pass').length;
  const failed = frames.find(({ failure }) => failure);
  const about = [
    `${passed} of ${counted(frames.length, 'step')} passed`,
    frames[0] && sizeName(report.screenOf(frames[0]).viewport),
    persona?.description,
  ];
  return (
    <li class="card panel">
      <div class="heading">
        <div>
          <h2>{persona ? `${journey} as ${persona.name}` : journey}</h2>
          <p>{about.filter(Boolean).join(' · ')}</p>
        </div>
        {own && <span class={`tag ${toneOfScore(own.score)}`}>Score {own.score}</span>}
      </div>
      {failed && (
        <p class="notice bad">
          <b>Stopped at step {failed.number}.</b> {failed.failure}
        </p>
      )}
      <ol class="film">
        {frames.map((frame) => (
          <Still key={frame.number} frame={frame} lost={lostAt(frame.number)} />
        ))}
      </ol>
      {experiences.map((experience) => (
        <Losses key={experience.persona} experience={experience} isNamed={experience !== own} />
      ))}
    </li>
  );
}

export function Journeys() {
  const { films, scores } = useReport();
  const isWhole = ({ frames }: Film) => frames.every(({ status }) => status === 'pass');
  const stoppedFirst = films.toSorted((a, b) => Number(isWhole(a)) - Number(isWhole(b)));
  return (
    <>
      <div class="heading">
        <div>
          <h1 tabIndex={-1}>Journeys</h1>
          <p>
            {films.filter(isWhole).length} of {counted(films.length, 'walk')} reached the end. Each frame
            outlines what its step acts on.
          </p>
        </div>
      </div>
      {scores && <ScoreCards scores={scores} />}
      <Paged items={stoppedFirst} size={FILMS_AT_ONCE} class="films">
        {(film) => <Filmstrip key={film.walk} film={film} />}
      </Paged>
    </>
  );
}
