// JUnit XML: a suite for each page at each viewport or step of a journey, and a case for each check on it.

import { groupBy } from '../../core/collections.js';
import type { Outcome, StoredResult } from '../../core/evaluation.js';
import type { Finding, Occurrence } from '../../core/finding.js';
import { formatSize } from '../../core/geometry.js';
import { type Step, UNREACHED } from '../../core/run.js';
import { escapeAttribute, NOT_IN_XML } from '../../core/xml.js';
import { pageName } from '../places.js';
import { plainLines } from '../plain.js';
import { linesOf, sentence } from './wording.js';

/** In full, a page takes some 30 kB, and GitLab reads 30 MB. */
const MAX_FULL_SUITES = 500;

interface Case {
  name: string;
  /** Absent for a pass. */
  problem?: { tag: 'failure' | 'error' | 'skipped'; message: string; type?: string; text?: string };
}

interface Suite {
  name: string;
  cases: Case[];
}

const escaped = (text: string): string => escapeAttribute(plainLines(text).replace(NOT_IN_XML, '\ufffd'));

function element(tag: string, attributes: Record<string, string | number | undefined>, inner = ''): string {
  const pairs = Object.entries(attributes).map(([name, value]) =>
    value === undefined ? '' : ` ${name}="${escaped(String(value))}"`,
  );
  return `<${tag}${pairs.join('')}${inner ? `>${inner}</${tag}>` : '/>'}`;
}

const indented = (lines: readonly string[], depth: number): string =>
  lines.length > 0
    ? `${lines.map((line) => `\n${'  '.repeat(depth)}${line}`).join('')}\n${'  '.repeat(depth - 1)}`
    : '';

function tally(cases: readonly Case[]) {
  const count = (tag: string) => cases.filter(({ problem }) => problem?.tag === tag).length;
  return {
    tests: cases.length,
    failures: count('failure'),
    errors: count('error'),
    skipped: count('skipped'),
  };
}

/** What becomes of a check that has no finding on a step. One that did not apply is left out. */
const WITHOUT_FINDINGS: Record<Exclude<Outcome, 'inapplicable'>, Case['problem']> = {
  passed: undefined,
  failed: {
    tag: 'skipped',
    message: 'What it found is ignored, or is reported under the check that found its cause.',
  },
  undecided: { tag: 'skipped', message: 'Undecided: the check could not tell.' },
  skipped: { tag: 'skipped', message: 'The check lacked evidence.' },
  errored: { tag: 'error', message: 'The check stopped with an error.' },
};

type Describe = (finding: Finding) => string;

/** A finding may stand on every page. In a long report, only the first of them tells all about it. */
function describer(pagesDir: string, isLong: boolean): Describe {
  const told = new Map<Finding, string>();
  return (finding) => {
    const heading = `${finding.severity}: ${finding.checkId}`;
    const text = told.get(finding) ?? [heading, ...linesOf(finding, pagesDir)].join('\n');
    told.set(finding, isLong ? `${heading}, fingerprint ${finding.fingerprint}` : text);
    return text;
  };
}

function withPassesJoined(cases: readonly Case[]): Case[] {
  const rest = cases.filter(({ problem }) => problem);
  return rest.length < cases.length ? [...rest, { name: 'all other checks' }] : rest;
}

function failureOf(check: string, findings: [Finding, ...Finding[]], describe: Describe): Case {
  const [worst] = findings;
  const more = findings.length > 1 ? ` (and ${findings.length - 1} more)` : '';
  const text = findings.map(describe).join('\n\n');
  return {
    name: check,
    problem: { tag: 'failure', message: sentence(worst.title) + more, type: worst.severity, text },
  };
}

const failuresOf = (findings: Iterable<Finding>, describe: Describe): Case[] =>
  Array.from(
    groupBy(findings, ({ check }) => check),
    ([check, group]) => failureOf(check, group, describe),
  );

/** By step. What a sweep found at another width goes to the page's first viewport. */
function findingsByStep(
  steps: readonly Step[],
  findings: readonly Finding[],
): Map<Step | undefined, Set<Finding>> {
  const keysOf = ({ walk, step, url, viewport }: Pick<Occurrence, 'walk' | 'step' | 'url' | 'viewport'>) =>
    walk ? [`${walk} ${step}`] : [`${url} ${viewport}`, url];
  const byKey = new Map<string, Step>();
  for (const step of steps.toReversed()) {
    const place = {
      walk: step.play?.walk,
      step: step.index,
      url: step.url,
      viewport: formatSize(step.viewport),
    };
    for (const key of keysOf(place)) byKey.set(key, step);
  }
  const found = new Map<Step | undefined, Set<Finding>>();
  for (const finding of findings) {
    const places = finding.occurrences.map((at) =>
      keysOf(at)
        .map((key) => byKey.get(key))
        .find(Boolean),
    );
    for (const step of places.length > 0 ? places : [undefined])
      found.set(step, (found.get(step) ?? new Set()).add(finding));
  }
  return found;
}

function nameOf({ play, index, url, viewport, variant }: Step, pagesDir: string): string {
  const name = play
    ? `${play.walk} step ${index + 1}: ${play.text}`
    : `${pageName(url, pagesDir)} at ${formatSize(viewport)}`;
  return sentence(variant ? `${name} (${variant.kind})` : name);
}

function unseen({ outcome, blocker }: Step): Case {
  if (outcome === 'skipped')
    return { name: 'audited', problem: { tag: 'skipped', message: 'An earlier step failed.' } };
  const message = sentence(blocker?.note ?? 'It was not seen.');
  return {
    name: 'audited',
    problem: {
      tag: 'error',
      message,
      type: blocker?.kind,
      text: blocker && `${message}\nNext: ${blocker.next}`,
    },
  };
}

function suitesOf({ run, findings, outcomes, notSeen, verdict }: StoredResult, pagesDir: string): Suite[] {
  const steps = run.steps.filter(({ variant, outcome }) => !variant || outcome === 'blocked');
  const isLong = steps.length > MAX_FULL_SUITES;
  const describe = describer(pagesDir, isLong);
  const found = findingsByStep(
    steps.filter(({ variant }) => !variant),
    findings,
  );
  const gaps = groupBy(
    notSeen.flatMap(({ note, steps }) => steps.map((name) => ({ name, note }))),
    ({ name }) => name,
  );
  const notJudged = ({ kind, note }: { kind?: string; note: string }): Case => ({
    name: `not judged: ${sentence(note)}`,
    problem: { tag: kind === UNREACHED ? 'error' : 'skipped', message: sentence(note) },
  });

  const suites = steps.map((step): Suite => {
    const failures = failuresOf(found.get(step) ?? [], describe);
    const others = Object.entries(outcomes[step.name] ?? {}).flatMap(([name, outcome]): Case[] =>
      outcome === 'inapplicable' || failures.some((failure) => failure.name === name)
        ? []
        : [{ name, problem: WITHOUT_FINDINGS[outcome] }],
    );
    const first = step.outcome === 'seen' ? [] : [unseen(step)];
    const cases = [...first, ...failures, ...others, ...(gaps.get(step.name) ?? []).map(notJudged)];
    return { name: nameOf(step, pagesDir), cases: isLong ? withPassesJoined(cases) : cases };
  });

  const names = new Set(steps.map(({ name }) => name));
  const rest = [
    ...failuresOf(found.get(undefined) ?? [], describe),
    ...notSeen.filter((gap) => !gap.steps.some((name) => names.has(name))).map(notJudged),
  ];
  if (verdict === 'BLOCKED' && !steps.some(({ outcome }) => outcome === 'blocked'))
    rest.push({ name: 'audited', problem: { tag: 'error', message: 'The run saw no page.' } });
  return rest.length > 0 ? [...suites, { name: 'The whole run', cases: rest }] : suites;
}

function caseXml({ name, problem }: Case, suite: string): string {
  const inner =
    problem &&
    element(problem.tag, { message: problem.message, type: problem.type }, escaped(problem.text ?? ''));
  return element('testcase', { classname: suite, name }, inner);
}

export function renderJunit(result: StoredResult, { pagesDir }: { pagesDir: string }): string {
  const suites = suitesOf(result, pagesDir);
  const { startedAt, finishedAt = startedAt } = result.run;
  const time = (Date.parse(finishedAt) - Date.parse(startedAt)) / 1000;
  const suiteXml = suites.map(({ name, cases }) =>
    element(
      'testsuite',
      { name, ...tally(cases) },
      indented(
        cases.map((item) => caseXml(item, name)),
        2,
      ),
    ),
  );
  const totals = tally(suites.flatMap(({ cases }) => cases));
  const root = element('testsuites', { name: 'uxray', ...totals, time }, indented(suiteXml, 1));
  return `<?xml version="1.0" encoding="UTF-8"?>\n${root}\n`;
}
