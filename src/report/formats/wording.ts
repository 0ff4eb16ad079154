// The sentences that the formats share. They are plain text: each format escapes them in its own way.

import { groupBy } from '../../core/collections.js';
import type { StoredResult } from '../../core/evaluation.js';
import type { Finding } from '../../core/finding.js';
import { digestOf } from '../../core/fingerprint.js';
import { type Step, UNREACHED } from '../../core/run.js';
import { truncate } from '../../core/text.js';
import { describeCause } from '../finding-words.js';
import { describePlaces, describeWhere, placeOf } from '../places.js';
import { plain } from '../plain.js';

const MAX_SENTENCE_LENGTH = 500;
const PAGES_NAMED = 3;

export const sentence = (text: string): string => truncate(plain(text), MAX_SENTENCE_LENGTH);

export const whereOf = (finding: Finding, pagesDir: string): string =>
  sentence(describeWhere(finding, pagesDir, PAGES_NAMED));

export const MODEL_NOTE = 'A model’s opinion, not measured.';

/** All that a finding says, a fact on each line. */
export function linesOf(finding: Finding, pagesDir: string): string[] {
  const { cause, component } = describeCause(finding.cause);
  const facts = {
    Element: finding.locator,
    Where: whereOf(finding, pagesDir),
    Cause: cause,
    Component: component,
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
  const gaps = notSeen.map(({ kind, note, steps }) =>
    caveat(
      kind === UNREACHED ? 'page-not-audited' : 'not-judged',
      note,
      note,
      steps.flatMap((name) => stepsByName.get(name) ?? []),
    ),
  );
  return [...blocked, ...skipped, ...gaps];
}

export const describeCaveat = ({ note, where, next }: Caveat): string =>
  [note, where && `Where: ${where}.`, next && `Next: ${next}`].filter(Boolean).join(' ');
