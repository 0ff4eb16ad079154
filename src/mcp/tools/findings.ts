import { join } from 'node:path';
import { z } from 'zod';
import { CATEGORIES, type Finding, type Occurrence } from '../../core/finding.js';
import type { Rechecked } from '../../core/recheck.js';
import { isAtLeast, SEVERITIES } from '../../core/severity.js';
import { pageName } from '../../report/places.js';
import { plain } from '../../report/plain.js';
import { describeRevisited, detailsOf, STATUS_WORDS, tallyOf } from '../../report/recheck.js';
import { shortPath } from '../../report/terminal.js';
import { findingEntries, labelled, nameOfRun, runReply, tallyOfFindings, whereabouts } from '../entries.js';
import type { Entry } from '../reply.js';
import { defineTool } from '../tool.js';
import { RUN, STORAGE_STATE, settingsOf, text } from './arguments.js';

const AUDIT_RUN = text('The audit, as a run id or folder. Default: the newest that has the finding');

function recheckedEntry(item: Rechecked, cwd: string): Entry {
  const { status, fingerprint, before } = item;
  const where = item.status === 'still-there' ? whereabouts(item.now, cwd) : [];
  const title = `- ${fingerprint} ${before?.checkId ?? ''}`.trimEnd();
  return { group: STATUS_WORDS[status], text: labelled(title, [...detailsOf(item), ...where]) };
}

export const recheckTool = defineTool({
  name: 'recheck',
  title: 'Recheck findings after a fix',
  description:
    'Opens only the pages, viewports and journeys where these findings were, and says for each: fixed, still there (with the new measurement), or not confirmed (and why). Also lists findings that are new there. Much faster than another audit. Pass all fingerprints in one call.',
  effect: 'acts',
  input: { fingerprints: z.array(z.string()).min(1), run: AUDIT_RUN, storage_state: STORAGE_STATE },
  async run({ fingerprints, run, ...args }, { cwd, withBrowser }) {
    const { recheck } = await import('../../workflows/recheck.js');
    const result = await withBrowser((options) =>
      recheck(fingerprints, { ...options, ...settingsOf(args), run }),
    );
    const withStatus = (wanted: Rechecked['status']) =>
      result.rechecked.filter(({ status }) => status === wanted).map((item) => recheckedEntry(item, cwd));
    const open = [
      ...withStatus('still-there'),
      ...withStatus('not-confirmed'),
      ...findingEntries(
        result.caused.map(({ finding }) => finding),
        cwd,
        'new: ',
      ),
    ];
    return {
      heading: `${tallyOf(result)}.`,
      entries: [...open, ...withStatus('fixed'), { group: 'opened', text: plain(describeRevisited(result)) }],
      next: open.length > 0 ? 'Only "fixed" is done. Mend the others, and recheck them.' : undefined,
    };
  },
});

export const listTool = defineTool({
  name: 'list_findings',
  title: 'List the findings of a run',
  description:
    'Lists the findings of a stored audit, the worst first, narrowed by any filters. Opens no browser.',
  effect: 'reads',
  input: {
    run: RUN,
    severity: z.enum(SEVERITIES).optional().describe('This or worse'),
    category: z.enum(CATEGORIES).optional(),
    check: text('A check id, such as sideways-scroll'),
    url: text("A part of the page's address"),
    viewport: text('Such as 375x667'),
  },
  async run({ run, ...filters }, { cwd }) {
    const { locateRun, readResult } = await import('../../workflows/run/stored-result.js');
    const result = await readResult(await locateRun(cwd, run));
    if (Object.keys(filters).length === 0) return { ...runReply(result, cwd), isError: false };
    const { severity = 'low', category, check, url = '', viewport } = filters;
    const isThere = (at: Occurrence) => at.url.includes(url) && (viewport ?? at.viewport) === at.viewport;
    const findings = result.findings.flatMap((finding): Finding | [] => {
      const occurrences = finding.occurrences.filter(isThere);
      const isWanted =
        isAtLeast(finding.severity, severity) &&
        (category ?? finding.category) === finding.category &&
        (check === undefined || check === finding.checkId || check === finding.check) &&
        (occurrences.length > 0 || !(url || viewport));
      return isWanted ? { ...finding, occurrences } : [];
    });
    const heading = `Run ${nameOfRun(result.runDir, cwd)}: ${findings.length} of ${result.findings.length} match.`;
    // With no match, the rules that the run does have show what to ask for.
    const tally =
      findings.length > 0 ? tallyOfFindings(findings) : `It has: ${tallyOfFindings(result.findings)}`;
    return { heading: `${heading}\n${tally}`, entries: findingEntries(findings, cwd) };
  },
});

const describeMeasured = ({ measured = {} }: Pick<Occurrence, 'measured'>): string =>
  Object.entries(measured)
    .map(([name, value]) => `${name} ${JSON.stringify(value)}`)
    .join(', ');

export const showTool = defineTool({
  name: 'show_finding',
  title: 'Show one finding',
  description:
    'Shows one finding as an audit or recheck last saw it: a crop with the fault outlined in red, all measurements, and every occurrence. Opens no browser.',
  effect: 'reads',
  input: {
    fingerprint: z.string(),
    occurrence: z.int().min(1).optional().describe('Default 1, the worst'),
    view: z.enum(['crop', 'window']).optional().describe('"window" shows more of the page around it'),
    run: AUDIT_RUN,
  },
  async run({ fingerprint, ...options }, { cwd }) {
    const { showFinding } = await import('../../workflows/show-finding.js');
    const { finding, occurrence, runDir, pictures } = await showFinding(fingerprint, { ...options, cwd });
    const { occurrences } = finding;
    const details = labelled(finding.title, [
      ['problem', finding.description],
      ['measured', describeMeasured(occurrence ?? finding)],
      ...whereabouts(
        { ...finding, occurrences: occurrence ? [occurrence] : [], widths: occurrence?.widths },
        cwd,
      ),
      ['locator', finding.locator],
      ['WCAG', finding.wcag?.join(', ')],
      ['fix', finding.recommendation],
      ['evidence', shortPath(join(runDir, occurrence?.screenshot ?? finding.evidence_path), cwd)],
    ]);
    const captions = pictures.map(
      ({ of, isOutlined }) => `${of}, ${isOutlined ? 'with the fault outlined' : 'the whole window'}`,
    );
    const listed = (at: Occurrence, index: number): Entry => ({
      group: 'occurrences',
      text: plain(
        [
          `${index + 1}.`,
          pageName(at.url, cwd),
          'at',
          at.viewport,
          at.walk && `step ${at.step + 1}`,
          at.selector,
          describeMeasured(at),
        ]
          .filter(Boolean)
          .join(' '),
      ),
    });
    return {
      heading: [
        `${finding.fingerprint} ${finding.severity} ${finding.checkId}, from ${nameOfRun(runDir, cwd)}.`,
        captions.length > 0 ? `Pictured: ${captions.join('; ')}.` : 'It has no picture.',
      ].join('\n'),
      entries: [{ text: details, pictures }, ...(occurrences.length > 1 ? occurrences.map(listed) : [])],
    };
  },
});

export const nextPageTool = defineTool({
  name: 'next_page',
  title: 'Continue a reply',
  description: 'Continues any reply that ended with a cursor.',
  effect: 'reads',
  input: { cursor: z.string() },
  run: async ({ cursor }) => ({ cursor }),
});
