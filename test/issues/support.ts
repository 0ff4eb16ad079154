// Runs of uxray made by hand, so that a test can say exactly what was seen and what was found.
import { fingerprintOf } from '../../src/core/fingerprint.js';
import { toJsonLines } from '../../src/io/json.js';
import { planSync } from '../../src/tracker/sync/plan.js';
import { syncSurvey } from '../../src/tracker/sync/sync.js';
import { surveyOfResult } from '../../src/workflows/issues/own-run.js';
import { tempDir } from '../support/files.js';

export const CHECKS = ['clipped-text', 'text-overlap', 'axe-violations', 'blank-page'];

export const fingerprint = (name, checkId = 'clipped-text') => fingerprintOf('layout', checkId, name);

/** `page` is a route, or `route@width`. */
export function stepOf(page, fields = {}) {
  const [route, width = '1280'] = page.split('@');
  return {
    name: page,
    index: 0,
    url: `http://localhost:3000${route}`,
    route,
    viewport: { width: Number(width), height: 800 },
    action: { kind: 'goto' },
    outcome: 'seen',
    timings: {},
    screenshots: [],
    files: {},
    notes: [],
    notSeen: [],
    ...fields,
  };
}

function findingOf({ name, on = ['/'], checkId = 'clipped-text', severity = 'high', ...fields }, steps) {
  return {
    run_id: 'run',
    rubric_version: 'v2',
    severity,
    check: checkId.startsWith('axe-') ? 'axe-violations' : checkId,
    fingerprint: fingerprint(name, checkId),
    evidence_path: 'run.json',
    suggested_priority: severity,
    scope: 'layout',
    checkId,
    locator: name,
    title: `Text is cut off: ${name}`,
    description: `41 px of ${name} cannot be read.`,
    recommendation: 'Let it wrap.',
    category: checkId.startsWith('axe-') ? 'accessibility' : 'layout',
    source: 'measured',
    rule: 'Text is cut off',
    summary: '41 px cannot be read.',
    occurrences: on.map((page) => {
      const { url, viewport, variant, play } = steps.get(page);
      const screenshot = variant && `screenshots/${page}.png`;
      return { url, viewport: `${viewport.width}x800`, step: 0, walk: play?.walk, frames: [], screenshot };
    }),
    ...fields,
  };
}

/** `day` orders runs. `pages` are routes or steps. `outcomes` and `checks` change what passes everywhere. */
export function resultOf({ day = 1, pages = ['/', '/cart'], found = [], outcomes = {}, ...more } = {}) {
  const { checks = {}, preset, settings, shard, walks, ignored = [], notSeen = [], baseline } = more;
  const steps = pages.map((page) => (typeof page === 'string' ? stepOf(page) : page));
  const byName = new Map(steps.map((step) => [step.name, step]));
  const startedAt = new Date(Date.UTC(2026, 0, day)).toISOString();
  const passed = Object.fromEntries(CHECKS.filter((id) => checks[id] !== 'off').map((id) => [id, 'passed']));
  return {
    run: {
      format: 'uxray-run',
      version: 1,
      id: `run-${day}`,
      startedAt,
      finishedAt: startedAt,
      tool: { uxray: '0.0.0', platform: 'linux' },
      settings: { checks: {}, ignore: [], ...settings },
      shard,
      walks,
      steps,
    },
    runDir: '/runs/none',
    policy: { checks, ignore: [], preset },
    verdict: 'PROCEED',
    counts: {},
    findings: found.map((one) => findingOf(typeof one === 'string' ? { name: one } : one, byName)),
    ignored: ignored.map((fingerprint) => ({ fingerprint })),
    expired: [],
    notSeen,
    baseline,
    outcomes: Object.fromEntries(
      steps
        .filter(({ outcome }) => outcome === 'seen')
        .map(({ name }) => [name, { ...passed, ...outcomes[name] }]),
    ),
  };
}

export function surveyOf(spec = {}) {
  const result = resultOf(spec);
  return surveyOfResult(result, result.policy, { cwd: '/project', site: spec.site });
}

/** The run as a folder. */
export function runFolder(spec) {
  const { run, runDir: _runDir, findings, ...evaluation } = resultOf(spec);
  return tempDir({
    'run.json': JSON.stringify(run),
    'evaluation.json': JSON.stringify({ version: 1, ...evaluation }),
    'findings.jsonl': findingsFile('v2', findings),
  });
}

export function findingsFile(rubric_version, findings, evaluated_at = '2026-01-01T00:00:00Z') {
  const header = {
    _meta: true,
    rubric_version,
    run_id: 'run',
    evaluated_at,
    checks_applied: 4,
    collisions: 0,
  };
  return toJsonLines([{ ...header, findings_count: findings.length }, ...findings]);
}

export const DEFAULTS = { minSeverity: 'high', maxNew: 25 };

export const movesOf = (items) => items.map(({ action, reason }) => `${action}: ${reason}`);

/** A tracker in an array, for the tests of the plan that need no HTTP. */
export function memoryTracker(issues = []) {
  const tracker = {
    limits: { title: 256, body: 65_536, label: 50 },
    listIssues: async () => structuredClone(issues),
    getIssue: async (number) => structuredClone(issues[number - 1]),
    ensureLabels: async () => {},
    async createIssue(fields) {
      issues.push({ number: issues.length + 1, state: 'open', ...fields });
      return issues.at(-1);
    },
    async updateIssue(number, { addLabels = [], removeLabels = [], ...fields }) {
      const issue = issues[number - 1];
      const labels = [...issue.labels.filter((name) => !removeLabels.includes(name)), ...addLabels];
      return Object.assign(issue, fields, { labels });
    },
  };
  return {
    issues,
    plan: (spec, options) => movesOf(planSync(surveyOf(spec), issues, { ...DEFAULTS, ...options })),
    sync: async (spec, options) =>
      movesOf(await syncSurvey(tracker, surveyOf(spec), { ...DEFAULTS, apply: true, ...options })),
  };
}
