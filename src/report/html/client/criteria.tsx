// A verification: each criterion with its score, its screens and what was measured on them.
import type { Grading, ShownCriterion } from '../data.js';
import { useReport } from './context.js';
import { Crop } from './crop.js';
import { Hero } from './hero.js';
import { Icon, Paged } from './parts.js';
import { screenHref } from './route.js';
import { sizeName } from './words.js';

const LOOKS_AT_ONCE = 6;
const READINGS = {
  passed: { tone: 'good', text: 'Passed' },
  failed: { tone: 'bad', text: 'Failed' },
  unmeasured: { tone: 'fair', text: 'Not measured' },
} as const;

function standingOf({ earned, threshold }: ShownCriterion) {
  if (earned === undefined) return { tone: 'fair', text: 'Not graded', rank: 1 };
  return earned >= threshold
    ? { tone: 'good', text: 'Met', rank: 2 }
    : { tone: 'bad', text: 'Not met', rank: 0 };
}

function Look({ look }: { look: ShownCriterion['looks'][number] }) {
  const screen = useReport().screens.find(({ tiles }) => look.screenshot && tiles.includes(look.screenshot));
  const name = look.viewport ? `${look.screen} at ${sizeName(look.viewport)}` : look.screen;
  const readings = look.absence ? [{ status: 'failed', summary: look.absence } as const] : look.readings;
  return (
    <li class="look">
      <div class="readings">
        <h3>{screen ? <a href={screenHref(screen)}>{name}</a> : name}</h3>
        {readings.map(({ status, summary }, index) => (
          <p key={index} class="reading">
            <span class={`seal ${READINGS[status].tone}`} role="img" aria-label={READINGS[status].text}>
              <Icon name={READINGS[status].tone} />
            </span>
            {summary}
          </p>
        ))}
      </div>
      {look.screenshot && (
        <div class="thumb">
          <Crop
            shot={look}
            framing={{ aspect: 1.6, minWidthPx: 600, scale: screen?.scale ?? 1 }}
            label={`The top of ${name}`}
          />
        </div>
      )}
    </li>
  );
}

function Criterion({ criterion }: { criterion: ShownCriterion }) {
  const { id, text, weight, threshold, earned, needsJudge, remarks, looks } = criterion;
  const standing = standingOf(criterion);
  return (
    <section class={`card panel criterion ${standing.tone}`}>
      <div class="score">
        <div class="figure">
          <h2>{id}</h2>
          <span class="tag">{standing.text}</span>
        </div>
        <p class="lead">{text}</p>
        {earned !== undefined && (
          <>
            <p>
              <b>{earned}</b> / {weight}
            </p>
            <div class="strip" aria-hidden="true">
              <i style={{ width: `${(100 * earned) / weight}%` }} />
            </div>
          </>
        )}
        <small>
          Needs {threshold} of {weight}.{' '}
          {needsJudge ? 'A model grades the text.' : 'Measurements alone decide.'}
        </small>
        {remarks.map((remark) => (
          <p key={remark} class="notice">
            {remark}
          </p>
        ))}
      </div>
      <div>
        <Paged items={looks} size={LOOKS_AT_ONCE} class="looks">
          {(look, index) => <Look key={index} look={look} />}
        </Paged>
      </div>
    </section>
  );
}

export function Criteria({ grading: { criteria, reasoning } }: { grading: Grading }) {
  return (
    <>
      <Hero />
      <ul class="notice" aria-label="Reasoning">
        {reasoning.map((sentence) => (
          <li key={sentence}>{sentence}</li>
        ))}
      </ul>
      {criteria
        .toSorted((a, b) => standingOf(a).rank - standingOf(b).rank)
        .map((criterion) => (
          <Criterion key={criterion.id} criterion={criterion} />
        ))}
    </>
  );
}
