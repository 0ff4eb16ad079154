// How each journey went, step by step.
import { formatSize } from '../core/geometry.js';
import type { Run, Step } from '../core/run.js';
import { plural } from '../core/text.js';
import { type Walk, withCandidates } from '../core/walk.js';
import { stepsOfWalk } from '../core/walk-folder.js';
import type { View } from './findings.js';
import type { Span } from './terminal.js';

const MARKS: Record<'pass' | 'fail' | 'skip', Span> = {
  pass: ['green', '✓ '],
  fail: [['bold', 'red'], '✗ '],
  skip: ['dim', '- '],
};

function titleOf({ journey, persona }: Walk, [first]: readonly Step[]): string {
  return [journey.name, persona && `as ${persona.name}`, first && `at ${formatSize(first.viewport)}`]
    .filter(Boolean)
    .join(' ');
}

/** A walk that passed takes one line, unless `verbose` asks for its steps. */
export function writeWalks({ out, verbose }: View, run: Run): void {
  if (run.walks?.length) out.heading('Journeys');
  for (const walk of run.walks ?? []) {
    const steps = stepsOfWalk(run, walk);
    const passed = steps.filter(({ play }) => play?.status === 'pass').length;
    const isWhole = passed === steps.length;
    const tally = isWhole ? plural(passed, 'step') : `${passed} of ${plural(steps.length, 'step')} passed`;
    out.line(
      2,
      [
        ['bold', titleOf(walk, steps)],
        ['dim', `  ${tally}`],
      ],
      MARKS[isWhole ? 'pass' : 'fail'],
    );

    for (const { play, index, outcome } of steps) {
      if (!play || (play.status !== 'fail' && !verbose)) continue;
      out.line(4, [`${index + 1}. ${play.text}`], MARKS[play.status]);
      // A blocked step is explained where the other blocked pages are.
      if (play.failure && outcome === 'seen') out.line(6, [withCandidates(play.failure).reason]);
    }
  }
}

export function walksDocument(run: Run) {
  return (run.walks ?? []).map((walk) => ({
    id: walk.id,
    journey: walk.journey.name,
    persona: walk.persona?.key ?? null,
    steps: stepsOfWalk(run, walk).map(({ name, index, play }) => ({
      name,
      index,
      text: play?.text,
      status: play?.status,
      failure: play?.failure ?? null,
    })),
  }));
}
