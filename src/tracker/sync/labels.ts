import { isAtLeast, SEVERITIES, type Severity } from '../../core/severity.js';
import type { Issue, Label } from '../tracker.js';

export const OWN_LABEL = 'from:test-runner';

const COLOURS: Record<Severity, string> = {
  critical: 'b60205',
  high: 'd93f0b',
  medium: 'fbca04',
  low: 'c5def5',
};

const priorityLabels = (severity: Severity): string[] =>
  isAtLeast(severity, 'high') ? [`priority::${severity}`] : [];

const severityLabels = (severity: Severity): string[] => [
  `severity:${severity}`,
  ...priorityLabels(severity),
];

export const labelsOf = (severity: Severity): string[] => [
  OWN_LABEL,
  `severity:${severity}`,
  'status:ready',
  'type:bug',
  ...priorityLabels(severity),
];

export const LABELS: readonly Label[] = [
  { name: OWN_LABEL, color: '5319e7', description: 'Found by an automated check' },
  { name: 'status:ready', color: '0e8a16', description: 'Ready to be worked on' },
  { name: 'type:bug', color: 'd73a4a', description: 'Something does not work as it should' },
  ...SEVERITIES.flatMap((severity) =>
    severityLabels(severity).map((name) => ({
      name,
      color: COLOURS[severity],
      description: `Rated ${severity}`,
    })),
  ),
];

/** Trackers ignore the case of labels. */
export const hasLabel = ({ labels }: Issue, name: string): boolean =>
  labels.some((label) => label.toLowerCase() === name);

/**
 * The labels that follow a new severity. Where a person has chosen another severity or priority, or taken ours
 * off, that kind of label is theirs.
 */
export function relabel(issue: Issue, was: Severity, now: Severity) {
  const [old, wanted] = [severityLabels(was), severityLabels(now)];
  const changes = ['severity:', 'priority::'].map((kind) => {
    const isOfKind = (label: string) => label.toLowerCase().startsWith(kind);
    const [from, to] = [old.filter(isOfKind), wanted.filter(isOfKind)];
    const present = issue.labels.filter(isOfKind).map((label) => label.toLowerCase());
    const isTheirs =
      present.some((label) => ![...from, ...to].includes(label)) || (from.length > 0 && present.length === 0);
    if (isTheirs || was === now) return { add: [], remove: [] };
    return {
      add: to.filter((label) => !present.includes(label)),
      remove: from.filter((label) => present.includes(label)),
    };
  });
  return {
    addLabels: changes.flatMap(({ add }) => add),
    removeLabels: changes.flatMap(({ remove }) => remove),
  };
}
