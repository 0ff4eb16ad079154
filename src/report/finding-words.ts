// The words for a finding that every report shares. The HTML report's page bundles this, so it uses nothing of Node.
import type { Cause } from '../core/cause.js';
import type { Finding, Occurrence } from '../core/finding.js';
import type { Severity } from '../core/severity.js';

/** "Before" is the baseline or, for a recheck, the audit. */
export const NEW_BECAUSE = {
  spread: 'It was there before, but not in all of these places.',
  worse: 'It was there before, but rated lower.',
};

export const orWorse = (severity: Severity): string =>
  severity === 'critical' ? severity : `${severity} or worse`;

/** Through the frames that lead to the element. */
export const fullSelectorOf = (at: Pick<Occurrence, 'selector' | 'frames'> | undefined): string | undefined =>
  at?.selector && [...at.frames, at.selector].join(' » ');

/** The description without the measurement that it starts with. */
export const whyOf = ({ description, summary }: Pick<Finding, 'description' | 'summary'>): string =>
  description.replace(summary, '').trim();

/** A fault that stands on the page is at every step, and naming one would mislead. */
export function onlyStepOf(occurrences: readonly Occurrence[]): string | undefined {
  const [worst] = occurrences;
  const isOneStep = worst?.walk && occurrences.every(({ step }) => step === worst.step);
  return isOneStep ? `${worst.step + 1} of ${worst.walk}` : undefined;
}

export const fileAndLineOf = ({ file, line }: Cause): string | undefined =>
  file && (line ? `${file}:${line}` : file);

/** The declaration, and the file if that is where to change it. */
export function causeParts(cause: Cause = {}): string[] {
  const { declaration, selector, class: utility } = cause;
  if (!declaration) return [];
  if (utility) return [`class ${utility} (${declaration})`];
  if (!selector) return [`${declaration} (inline)`];
  const place = fileAndLineOf(cause);
  return [`${selector} { ${declaration} }`, ...(place ? [place] : [])];
}

/** Lines by their labels. What is not known is empty. */
export function describeCause(cause: Cause = {}): Record<'cause' | 'component' | 'test id', string> {
  return {
    cause: causeParts(cause).join(' in '),
    component: [cause.component, cause.componentFile].filter(Boolean).join(' in '),
    'test id': cause.testId ?? '',
  };
}
