// Findings as signals.
import { basename } from 'node:path';
import { uniqueBy } from '../../core/collections.js';
import type { Category, Finding, Occurrence } from '../../core/finding.js';
import type { Bbox, Signal, SignalType } from '../../core/signals.js';
import { wayFrom } from '../../io/paths.js';

const TYPE_OF_CATEGORY: Record<Category, SignalType> = {
  layout: 'anomaly',
  typography: 'anomaly',
  imagery: 'anomaly',
  viewport: 'anomaly',
  platform: 'anomaly',
  state: 'ux_issue',
  hierarchy: 'ux_issue',
  flow: 'ux_issue',
  charts: 'data_interpretation',
  accessibility: 'a11y_violation',
  console: 'error',
  regression: 'regression',
};

/** Checks whose findings are of another type than the rest of their category. */
const TYPE_OF_CHECK = new Map<string, SignalType>([
  ['step-failed', 'error'],
  ['blank-page', 'error'],
  ['leaked-value', 'error'],
  ['broken-image', 'error'],
  ['broken-background', 'error'],
  ['model-broken-image', 'error'],
  ['empty-chart', 'anomaly'],
  ['action-below-fold', 'ux_issue'],
  ['nav-not-collapsed', 'ux_issue'],
]);

/** A fault in every row of a table is shown well enough by its worst places. */
const MAX_BOXES = 20;

/** A picture is cited by its name when it lies beside the trace or a step names it, and else by its way from there. */
export function citationOf(path: string, traceDir: string, stepPictures: readonly string[]): string {
  const namesakes = new Set(stepPictures.filter((other) => basename(other) === basename(path)));
  const way = wayFrom(traceDir, path);
  return namesakes.size === 1 && namesakes.has(path) ? basename(path) : way;
}

function bboxOf({ screenshot, box, selector }: Occurrence): Bbox[] {
  if (!screenshot || !box || selector === 'html') return [];
  const [x, y] = [Math.max(0, Math.round(box.x)), Math.max(0, Math.round(box.y))];
  const [w, h] = [Math.round(box.x + box.w) - x, Math.round(box.y + box.h) - y];
  return w >= 1 && h >= 1 ? [{ screenshot, x, y, w, h, ...(selector && { note: selector }) }] : [];
}

/** `occurrences` are those in the trace, each with its screenshot as the report cites it. */
export function signalOf(finding: Finding, occurrences: readonly Occurrence[]): Signal {
  const { category, checkId, severity, title, description, recommendation, wcag = [], fingerprint } = finding;
  const inOrder = occurrences.toSorted((a, b) => a.step - b.step);
  const bboxes = uniqueBy(occurrences.flatMap(bboxOf), JSON.stringify).slice(0, MAX_BOXES);
  const faults = new Set(occurrences.flatMap(({ fault }) => (fault ? `fault-${fault}` : [])));
  return {
    type: TYPE_OF_CHECK.get(checkId) ?? TYPE_OF_CATEGORY[category],
    severity,
    title,
    description: `${description} ${recommendation}`,
    evidence: {
      steps: [...new Set(inOrder.map(({ step }) => step))],
      screenshots: [...new Set(inOrder.flatMap(({ screenshot }) => screenshot ?? []))],
      ...(bboxes.length > 0 && { bboxes }),
    },
    tags: [
      category,
      checkId,
      ...wcag.map((criterion) => `wcag-${criterion}`),
      ...faults,
      ...(finding.source === 'model' ? ['model'] : []),
      `fingerprint-${fingerprint}`,
    ],
  };
}
