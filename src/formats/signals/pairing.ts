// Which step of a baseline trace each step of the current one repeats.
import { groupBy } from '../../core/collections.js';
import { collapseSpace } from '../../core/text.js';
import type { TraceStep } from './trace.js';

export interface Pairing {
  /** In the current trace's order. */
  pairs: { current: TraceStep; baseline: TraceStep }[];
  added: TraceStep[];
  missing: TraceStep[];
}

const keyOf = ({ action, target }: TraceStep): string =>
  [action, target].map((text) => collapseSpace(text).toLowerCase()).join('::');
const isNamed = ({ action, target }: TraceStep): boolean => Boolean(action.trim() && target.trim());

export function pairSteps(current: readonly TraceStep[], baseline: readonly TraceStep[]): Pairing {
  const unused = new Set(baseline);
  const partners = new Map<TraceStep, TraceStep>();
  const take = (step: TraceStep, partner: TraceStep | undefined) => {
    if (partner && unused.delete(partner)) partners.set(step, partner);
  };
  const byKey = groupBy(baseline, keyOf);
  for (const step of current.filter(isNamed)) {
    const namesakes = byKey.get(keyOf(step))?.filter((other) => unused.has(other)) ?? [];
    take(step, namesakes.find(({ index }) => index === step.index) ?? namesakes[0]);
  }
  for (const [place, step] of current.entries()) if (!isNamed(step)) take(step, baseline[place]);
  return {
    pairs: current.flatMap((step) => {
      const partner = partners.get(step);
      return partner ? { current: step, baseline: partner } : [];
    }),
    added: current.filter((step) => !partners.has(step)),
    missing: [...unused],
  };
}
