// The overall score and each persona's, with how they went over the last runs.
import { SCORES_NOTICE } from '../../../core/scores.js';
import { toneOfScore } from '../../score-tone.js';
import type { Scores } from '../data.js';
import { useReport } from './context.js';
import { personaName } from './words.js';

const TREND = { width: 120, height: 44, margin: 5 };

function Trend({ values }: { values: number[] }) {
  const { width, height, margin } = TREND;
  const points = values.map((value, index) => ({
    x: margin + (index * (width - 2 * margin)) / (values.length - 1),
    y: height - margin - (value * (height - 2 * margin)) / 100,
  }));
  const line = points.map(({ x, y }) => `${x} ${y}`).join('L');
  return (
    <svg
      class="trend"
      role="img"
      aria-label={`Scores, oldest first: ${values.join(', ')}`}
      viewBox={`0 0 ${width} ${height}`}
    >
      <title>{values.join(' → ')}</title>
      <path class="area" d={`M${margin} ${height}L${line}V${height}z`} />
      <path class="line" d={`M${line}`} />
      <circle cx={points.at(-1)?.x} cy={points.at(-1)?.y} r={3.5} />
    </svg>
  );
}

function describeChange(values: readonly number[]): string {
  const [previous, score] = values.slice(-2);
  if (previous === undefined || score === undefined) return '';
  const change = Math.round((score - previous) * 100) / 100;
  if (change === 0) return 'The same as in the run before';
  return `${change > 0 ? 'Up' : 'Down'} ${Math.abs(change)} from the run before`;
}

function Score({ name, values }: { name: string; values: number[] }) {
  const score = values.at(-1) ?? 0;
  return (
    <li class={`card score ${toneOfScore(score)}`}>
      <h2>{name}</h2>
      <div class="figure">
        <p>
          <b>{score}</b> / 100
        </p>
        {values.length > 1 && <Trend values={values} />}
      </div>
      <div class="strip" aria-hidden="true">
        <i style={{ width: `${score}%` }} />
      </div>
      {values.length > 1 && <small>{describeChange(values)}</small>}
    </li>
  );
}

export function ScoreCards({ scores: { trend } }: { scores: Scores }) {
  const { films } = useReport();
  const nameOf = (key: string) =>
    films.find(({ persona }) => persona?.key === key)?.persona?.name ?? personaName(key);
  return (
    <>
      <ul class="scores">
        <Score name="Overall" values={trend.map(({ overall }) => overall)} />
        {Object.keys(trend.at(-1)?.personas ?? {}).map((key) => (
          <Score key={key} name={nameOf(key)} values={trend.flatMap(({ personas }) => personas[key] ?? [])} />
        ))}
      </ul>
      <p class="status">
        {SCORES_NOTICE} {trend.length === 1 && 'A trend shows from the second run on.'}
      </p>
    </>
  );
}
