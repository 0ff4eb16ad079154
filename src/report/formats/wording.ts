// The sentences that the formats share. They are plain text: each format escapes them in its own way.
import type { Cause } from '../../core/cause.js';
import { groupBy } from '../../core/collections.js';
import type { StoredResult } from '../../core/evaluation.js';
import type { Finding } from '../../core/finding.js';
import { digestOf } from '../../core/fingerprint.js';
import type { Step } from '../../core/run.js';
import { truncate } from '../../core/text.js';
import { describePlaces, placeOf } from '../places.js';
import { plain } from '../plain.js';

const MAX_SENTENCE_LENGTH = 500;
const PAGES_NAMED = 3;

export const sentence = (text: string): string => truncate(plain(text), MAX_SENTENCE_LENGTH);

export function declarationOf({ declaration, selector, class: utility }: Cause = {}): string | undefined {
  if (!declaration) return undefined;
  if (utility) return `class ${utility} (${declaration})`;
  return selector ? `${selector} { ${declaration} }` : `${declaration} (inline)`;
}

export const fileOf = ({ file, line }: Cause = {}): string | undefined =>
  file && (line ? `${file}:${line}` : file);

export const componentOf = ({ component, componentFile }: Cause = {}): string =>
  [component, componentFile].filter(Boolean).join(' in ');

export function whereOf({ occurrences, widths }: Finding, pagesDir: string): string {
  const [worst] = occurrences;
  const isOneStep = worst?.walk && occurrences.every(({ step }) => step === worst.step);
  return sentence(
    [
      describePlaces(occurrences, pagesDir, PAGES_NAMED),
      isOneStep && `step ${worst.step + 1} of ${worst.walk}`,
      widths && `from ${widths[0]} to ${widths[1]} px wide`,
    ]
      .filter(Boolean)
      .join(', '),
  );
}

export const MODEL_NOTE = 'A model’s opinion, not measured.';

/** All that a finding says, a fact on each line. */
export function linesOf(finding: Finding, pagesDir: string): string[] {
  const { cause } = finding;
  const facts = {
    Element: finding.locator,
    Where: whereOf(finding, pagesDir),
    Cause: [declarationOf(cause), fileOf(cause)].filter(Boolean).join(' in '),
    Component: componentOf(cause),
    Fix: finding.recommendation,
    Baseline: finding.status,
    Fingerprint: finding.fingerprint,
  };
  return [
    finding.summary,
    ...(finding.source === 'model' ? [MODEL_NOTE] : []),
    ...Object.entries(facts).flatMap(([label, text]) => (text ? `${label}: ${text}` : [])),
  ].map(sentence);
}

/** Something that a run cannot vouch for. */
export interface Caveat {
  kind: 'page-not-audited' | 'not-judged';
  /** The same on any host and port. */
  fingerprint: string;
  note: string;
  where: string;
  next?: string | undefined;
  steps: Step[];
}

/** Pages that could not be audited, then all else that was not seen or judged. */
export function caveatsOf({ run, notSeen, verdict }: StoredResult, pagesDir: string): Caveat[] {
  const caveat = (kind: Caveat['kind'], key: string, note: string, steps: Step[]): Caveat => ({
    kind,
    fingerprint: digestOf(`${kind}\n${key}`),
    note: sentence(note),
    where: sentence(describePlaces(steps.map(placeOf), pagesDir, PAGES_NAMED)),
    next: steps[0]?.blocker && kind === 'page-not-audited' ? sentence(steps[0].blocker.next) : undefined,
    steps,
  });
  const having = (wanted: Step['outcome']) => run.steps.filter(({ outcome }) => outcome === wanted);
  const stepsByName = new Map(run.steps.map((step) => [step.name, step]));

  const blocked = Array.from(
    groupBy(having('blocked'), ({ url, play, blocker }) => `${url} ${play?.walk} ${blocker?.kind}`).values(),
    (steps) => caveat('page-not-audited', steps[0].name, steps[0].blocker?.note ?? 'It was not seen.', steps),
  );
  if (verdict === 'BLOCKED' && blocked.length === 0)
    blocked.push(caveat('page-not-audited', '', 'The run saw no page.', []));
  const skipped = Array.from(
    groupBy(having('skipped'), ({ play }) => play?.walk),
    ([walk = 'a journey', steps]) =>
      caveat('not-judged', walk, `The rest of ${walk} was skipped after a step failed.`, steps),
  );
  const gaps = notSeen.map(({ note, steps }) =>
    caveat(
      'not-judged',
      note,
      note,
      steps.flatMap((name) => stepsByName.get(name) ?? []),
    ),
  );
  return [...blocked, ...skipped, ...gaps];
}

export const describeCaveat = ({ note, where, next }: Caveat): string =>
  [note, where && `Where: ${where}.`, next && `Next: ${next}`].filter(Boolean).join(' ');
