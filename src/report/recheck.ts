// What `uxray recheck` prints.
import { groupBy } from '../core/collections.js';
import type { Rechecked, RecheckResult } from '../core/recheck.js';
import { writeFindings } from './findings.js';
import { gateDocument } from './json.js';
import { createWriter, type Style, type Terminal } from './terminal.js';

export const STATUS_WORDS: Record<Rechecked['status'], string> = {
  fixed: 'fixed',
  'still-there': 'still there',
  'not-confirmed': 'not confirmed',
};

const STATUS_STYLES: Record<Rechecked['status'], Style> = {
  fixed: ['bold', 'green'],
  'still-there': ['bold', 'red'],
  'not-confirmed': ['bold', 'yellow'],
};
const MAX_PLACES_SHOWN = 4;

const countOf = ({ rechecked }: RecheckResult, wanted: string): number =>
  rechecked.filter(({ status }) => status === wanted).length;

/** Such as `2 fixed, 1 still there, 0 not confirmed, 0 new`. */
export const tallyOf = (result: RecheckResult): string =>
  [
    ...Object.entries(STATUS_WORDS).map(([status, words]) => `${countOf(result, status)} ${words}`),
    `${result.caused.length} new`,
  ].join(', ');

export function describeRevisited({ revisited }: RecheckResult): string {
  const more = revisited.length - MAX_PLACES_SHOWN;
  return (
    (revisited.slice(0, MAX_PLACES_SHOWN).join('; ') || 'nothing') + (more > 0 ? `, and ${more} more` : '')
  );
}

/** The lines that follow a finding's status, by their labels. */
export function detailsOf(item: Rechecked): [label: string, text: string][] {
  if (item.status !== 'still-there') return item.status === 'fixed' ? [] : [['why', item.reason]];
  const { before, now } = item;
  const lines: [string, string][] =
    now.summary === before.summary
      ? [['unchanged', now.summary]]
      : [
          ['was', before.summary],
          ['now', now.summary],
        ];
  return now.fingerprint === before.fingerprint ? lines : [...lines, ['new fingerprint', now.fingerprint]];
}

export function renderRecheck(result: RecheckResult, terminal: Terminal): string {
  const out = createWriter(terminal);
  for (const item of result.rechecked) {
    const { status, fingerprint, before } = item;
    const badge = STATUS_WORDS[status].toUpperCase().padEnd('not confirmed  '.length);
    out.line(0, [fingerprint, before ? `  ${before.title}` : ''], [STATUS_STYLES[status], badge]);
    for (const [label, text] of detailsOf(item)) out.line(4, [text], ['dim', `${label}  `]);
  }
  if (result.caused.length > 0) out.heading('New since the audit', ['bold', 'red']);
  for (const [runDir, group] of groupBy(result.caused, ({ runDir }) => runDir)) {
    const findings = group.map(({ finding }) => finding);
    writeFindings({ out, runDir, pagesDir: terminal.cwd, verbose: true }, findings);
  }
  out.gap();
  out.field('Opened', describeRevisited(result));
  out.field('Result', tallyOf(result));
  if (result.gate)
    out.field('Gate', `${result.gate.tripped ? 'tripped' : 'passed'} at ${result.gate.failOn}`);
  return out.text();
}

export const recheckDocument = (result: RecheckResult) => ({
  counts: {
    fixed: countOf(result, 'fixed'),
    still_there: countOf(result, 'still-there'),
    not_confirmed: countOf(result, 'not-confirmed'),
    new: result.caused.length,
  },
  rechecked: result.rechecked.map((item) => ({
    fingerprint: item.fingerprint,
    status: item.status,
    reason: item.status === 'not-confirmed' ? item.reason : null,
    before: item.before ?? null,
    now: item.status === 'still-there' ? item.now : null,
    run_dir: item.status === 'still-there' ? item.runDir : null,
  })),
  caused: result.caused.map(({ finding, runDir }) => ({ finding, run_dir: runDir })),
  revisited: result.revisited,
  audits: result.audits,
  gate: gateDocument(result.gate),
});
