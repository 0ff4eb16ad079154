// A walk of one of uxray's runs as a trace.
import { digestOf } from '../../core/fingerprint.js';
import type { Run, Screenshot, Step } from '../../core/run.js';
import { type Walk, withCandidates } from '../../core/walk.js';
import { summaryOf, type Trace, type TraceStep } from './trace.js';

const ACTIONS = new Map([
  ['goto', 'navigate'],
  ['expect', 'verify'],
  ['expect-url', 'verify'],
]);

const actionOf = ({ action }: Step): string => ACTIONS.get(action.kind) ?? action.kind;

/** A UUID in the form of version 4, which every validator takes, and the same whenever it is asked for. */
export function traceIdOf(run: Pick<Run, 'id'>, walk: Walk): string {
  return digestOf(`${run.id}\n${walk.id}`, 30).replace(/^(.{8})(.{4})(.{3})(.{3})/, '$1-$2-4$3-8$4-');
}

/** Without its date, it is the same in every run of the walk. */
function sessionOf({ id, startedAt }: Walk): string {
  const words = id.toLowerCase().match(/[a-z0-9]+/g) ?? [];
  const mark = /^[a-z0-9-]+$/.test(id) ? [] : [digestOf(id, 6)];
  return [startedAt.slice(0, 10), ...words, ...mark].join('-');
}

/** The picture that stands for a step in its trace. */
export const mainPictureOf = (step: Step): Screenshot | undefined => step.highRes ?? step.screenshots[0];

/** As in `03_click`: the stem of a step's files beside the trace. */
export const stemOf = (step: Step): string =>
  `${String(step.index).padStart(2, '0')}_${actionOf(step).replace(/[^a-z-]/g, '')}`;

function captureOf({ area, scale }: Screenshot): TraceStep['capture'] {
  const resolution = `${Math.round(area.w * scale)}x${Math.round(area.h * scale)}`;
  return { resolution, device_scale_factor: Math.max(1, scale), mode: 'high-res' };
}

export function traceStepOf(
  step: Step,
  evidence: Pick<TraceStep, 'screenshot' | 'snapshot' | 'console'>,
): TraceStep {
  const { index, action, play, highRes } = step;
  return {
    index,
    action: actionOf(step),
    target: action.target ?? play?.screen ?? play?.text ?? '',
    outcome: play?.status ?? 'skip',
    ...evidence,
    duration_ms: Math.round(play?.durationMs ?? 0),
    error: play?.failure ? withCandidates(play.failure).reason : null,
    ...(highRes && { capture: captureOf(highRes) }),
  };
}

export function traceOf(run: Run, walk: Walk, url: string, steps: TraceStep[]): Trace {
  const { name, tags } = walk.journey;
  return {
    id: traceIdOf(run, walk),
    timestamp: walk.startedAt,
    input: { kind: 'freeform', url, goal: name, persona: walk.persona?.key, tags },
    session: sessionOf(walk),
    runtime: { backend: 'cli', version: run.tool.uxray },
    steps,
    summary: summaryOf(steps),
  };
}
