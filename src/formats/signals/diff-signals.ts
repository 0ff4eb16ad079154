// The signals of a comparison with a baseline.
import type { Box } from '../../core/geometry.js';
import type { Wording } from '../../core/image-change.js';
import type { NoiseFloor } from '../../core/noise.js';
import type { Signal } from '../../core/signals.js';
import { quote } from '../../core/text.js';
import type { TraceStep } from './trace.js';

const TAG = 'semantic-diff';
const MAX_TITLE_LENGTH = 40;
const MAX_TARGET_LENGTH = 200;
const GRAVE_WORDS = /off[- ]screen|unreadable|blocks|blocking|hidden|no longer visible|not visible/i;
const SWITCHES = ['UXRAY_DIFF_SEVERITY_HEURISTIC', 'RALPH_PLAYWRIGHT_DIFF_SEVERITY_HEURISTIC'];

/** Whether the words of a change may raise its severity. */
export const usesGraveWords = (env: Record<string, string | undefined>): boolean =>
  SWITCHES.map((name) => env[name]?.trim().toLowerCase()).find(Boolean) !== 'off';

function titleOf(bullet: string): string {
  const letters = Array.from(bullet);
  if (letters.length <= MAX_TITLE_LENGTH) return bullet;
  const start = letters.slice(0, MAX_TITLE_LENGTH).join('');
  const space = start.lastIndexOf(' ');
  return `${space > 0 ? start.slice(0, space) : start}...`;
}

/** The current step, and both pictures as the report cites them. */
export interface Compared {
  index: number;
  current: string;
  baseline: string;
}

export function regressionOf(
  { text, box, was }: { text: string; box?: Box; was?: Box },
  { index, current, baseline }: Compared,
  { floor, graveWords }: { floor: NoiseFloor; graveWords: boolean },
): Signal {
  const bboxes = [
    ...(box ? [{ screenshot: current, ...box }] : []),
    ...(was ? [{ screenshot: baseline, ...was }] : []),
  ];
  return {
    type: 'regression',
    severity: graveWords && GRAVE_WORDS.test(text) ? 'high' : 'medium',
    title: titleOf(text),
    description: text,
    evidence: { steps: [index], screenshots: [current, baseline], ...(bboxes.length > 0 && { bboxes }) },
    tags: [TAG, floor],
  };
}

/** One pair's regressions in a model's words. Every measured box and sentence stays, and no severity falls. */
export function reworded(
  measured: readonly Signal[],
  wordings: readonly Wording[],
  { graveWords }: { graveWords: boolean },
): Signal[] {
  const worded = wordings.flatMap(({ text, changes, model }): Signal[] => {
    const sources = measured.filter((_, index) => changes.includes(index));
    const gravest = sources.find(({ severity }) => severity === 'high') ?? sources[0];
    if (!gravest) return [];
    const bboxes = sources.flatMap(({ evidence }) => evidence.bboxes ?? []);
    const description = sources.map((source) => source.description).join(' ');
    return [
      {
        ...gravest,
        severity: graveWords && GRAVE_WORDS.test(text) ? 'high' : gravest.severity,
        title: titleOf(text),
        description: text,
        evidence: { ...gravest.evidence, ...(bboxes.length > 0 && { bboxes }) },
        measured: { description, severity: gravest.severity, worded_by: model },
      },
    ];
  });
  return [
    ...worded,
    ...measured.filter((_, index) => !wordings.some(({ changes }) => changes.includes(index))),
  ];
}

export function unpairedSignalOf(
  how: 'added' | 'missing',
  { index, action, target }: TraceStep,
  screenshot?: string,
): Signal {
  const [has, lacks] = how === 'added' ? ['current', 'baseline'] : ['baseline', 'current'];
  const named = `action ${quote(action)}, target ${quote(target, MAX_TARGET_LENGTH)}`;
  return {
    type: 'anomaly',
    severity: 'low',
    title: `Step ${how} vs baseline`,
    description: `Step ${index} of the ${has} trace (${named}) is not in the ${lacks} trace.`,
    evidence: { steps: [index], screenshots: screenshot ? [screenshot] : [] },
    tags: [TAG, `step-${how}-vs-baseline`],
  };
}
