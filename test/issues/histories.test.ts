// Random histories of runs, people's edits, failures and kills, against a model that knows the truth.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { UserError } from '../../src/core/errors.js';
import { openTracker } from '../../src/tracker/connect.js';
import { syncSurvey } from '../../src/tracker/sync/sync.js';
import { startFakeGitHub, startFakeGitLab } from '../support/tracker-fakes.js';
import { DEFAULTS, fingerprint, stepOf, surveyOf } from './support.js';

const SEED = Number(process.env.HISTORY_SEED ?? 7);
const HISTORIES = Number(process.env.HISTORIES ?? 40);
const PAGES = ['/', '/@375', '/cart'];
const FAULTS = [
  { name: 'price', checkId: 'clipped-text', check: 'clipped-text' },
  { name: 'badge', checkId: 'text-overlap', check: 'text-overlap' },
  { name: 'email', checkId: 'axe-label', check: 'axe-violations' },
].map((fault) => ({ ...fault, print: fingerprint(fault.name, fault.checkId) }));

const mostly = (usual, ...rare) =>
  fc.oneof({ weight: 4, arbitrary: fc.constant(usual) }, { weight: 1, arbitrary: fc.constantFrom(...rare) });
const each = (items, arbitrary) => fc.tuple(...items.map(() => arbitrary));

const aRun = fc.record({
  faults: each(
    FAULTS,
    fc.record({
      on: fc.oneof(fc.constant([]), fc.subarray(PAGES)),
      severity: fc.constantFrom('critical', 'high', 'high', 'low'),
      policy: mostly('on', 'off', 'ignored'),
    }),
  ),
  pages: each(PAGES, mostly('seen', 'absent', 'blocked', 'errored', 'undecided')),
  isShard: mostly(false, true, false),
  daysLate: mostly(0, 1.5, 3.5),
  trouble: fc.option(
    fc.record({
      // For the tracker, a kill is an outage that starts at some request, which may have landed.
      kind: fc.constantFrom('blip', 'limit', 'kill'),
      method: fc.constantFrom(undefined, 'write', 'POST'),
      skip: fc.nat(7),
      when: fc.constantFrom('before', 'after'),
    }),
    { freq: 2 },
  ),
});
const anEdit = fc.record({
  index: fc.nat(2),
  edit: fc.constantFrom(
    'note',
    'retitle',
    'unlabel',
    'close',
    'decline',
    'reopen',
    'cut state',
    'cut marker',
  ),
});
const aHistory = fc.array(fc.oneof({ weight: 2, arbitrary: aRun }, { weight: 1, arbitrary: anEdit }), {
  minLength: 6,
  maxLength: 14,
});

/** The run that such a night leaves, and what it truly could see. */
function nightOf({ faults, pages, isShard }, day) {
  const stateOf = (page) => pages[PAGES.indexOf(page)];
  const clear = PAGES.filter((page) => stateOf(page) === 'seen');
  const truth = FAULTS.map((fault, index) => {
    const { on, policy, severity } = faults[index];
    const checked = policy === 'off' ? [] : clear;
    return { ...fault, policy, severity, checked, on: on.filter((page) => checked.includes(page)) };
  });
  const showing = (policy) => truth.filter((fault) => fault.policy === policy && fault.on.length > 0);
  const troubled = PAGES.filter((page) => ['errored', 'undecided'].includes(stateOf(page)));
  const undecided = troubled.filter((page) => stateOf(page) === 'undecided');
  const survey = surveyOf({
    day,
    pages: PAGES.filter((page) => stateOf(page) !== 'absent').map((page) =>
      stepOf(page, { outcome: stateOf(page) === 'blocked' ? 'blocked' : 'seen' }),
    ),
    found: showing('on').map(({ name, checkId, on, severity }) => ({ name, checkId, on, severity })),
    ignored: showing('ignored').map(({ print }) => print),
    checks: Object.fromEntries(
      truth.filter(({ policy }) => policy === 'off').map(({ checkId }) => [checkId, 'off']),
    ),
    outcomes: Object.fromEntries(
      troubled.map((page) => [page, Object.fromEntries(FAULTS.map(({ check }) => [check, stateOf(page)]))]),
    ),
    notSeen: FAULTS.map(({ checkId }) => ({
      kind: 'undecided',
      note: `${checkId} could not decide.`,
      steps: undecided,
    })),
    shard: isShard ? { index: 1, count: 2 } : undefined,
  });
  return { survey, truth };
}

function applyEdit(issue, edit, record) {
  const isWhole = !record.cut;
  if (edit === 'note') {
    record.notes.push(`Note ${record.notes.length}.`);
    issue.body = issue.body.replace('\n\n', `\n\n${record.notes.at(-1)}\n\n`).replace(/\r?\n/g, '\r\n');
  }
  if (edit === 'retitle') issue.title = 'Renamed';
  if (edit === 'unlabel') issue.labels = issue.labels.filter((label) => label === 'wontfix');
  if (edit === 'close' || edit === 'decline') issue.state = 'closed';
  if (edit === 'decline') issue.labels = [...issue.labels, 'wontfix'];
  if (edit === 'reopen') Object.assign(issue, { state: 'open', closedAs: undefined });
  // With both gone, nothing could tell what the issue is about.
  if (edit === 'cut state' && isWhole) issue.body = issue.body.replace(/<!--.*-->/, '');
  if (edit === 'cut marker' && isWhole) issue.body = issue.body.replace(/\*\*Fingerprint.*/, '');
  if (edit.startsWith('cut') && isWhole) record.cut = edit;
}

function injectTrouble(fake, { kind, ...where }) {
  if (kind === 'limit') return fake.rateLimit({ ...where, when: 'before' });
  fake.fail({ ...where, status: kind === 'kill' ? 0 : 502, message: kind });
  if (kind !== 'kill') return;
  fake.onRequest = () => {
    if (fake.requests.at(-2)?.status === 0) fake.fail({ status: 0, times: Number.POSITIVE_INFINITY });
  };
}

async function play(history, fake, tally) {
  const tracker = await openTracker(fake.options);
  const sync = (survey) => syncSurvey(tracker, survey, { ...DEFAULTS, apply: true, warn: () => {} });
  const issuesOf = ({ print }) => fake.issues.filter(({ body }) => body.includes(print));
  /** By fingerprint: the places that its issue has been told of, and the day of the run that last wrote it. */
  const records = new Map(FAULTS.map(({ print }) => [print, { places: [], day: 0, notes: [] }]));

  for (const [turn, event] of history.entries()) {
    if ('edit' in event) {
      const [issue] = issuesOf(FAULTS[event.index]);
      if (issue) applyEdit(issue, event.edit, records.get(FAULTS[event.index].print));
      continue;
    }
    const day = 2 * (5 + turn - event.daysLate);
    const { survey, truth } = nightOf(event, day);
    const before = truth.map((fault) => structuredClone(issuesOf(fault)[0]));
    if (event.trouble) injectTrouble(fake, event.trouble);
    await sync(survey).catch((error) => expect(error).toBeInstanceOf(UserError));
    fake.clearFaults();
    fake.onRequest = undefined;
    fake.requests.length = 0;

    for (const [index, fault] of truth.entries()) {
      const [[issue, duplicate], was, record] = [issuesOf(fault), before[index], records.get(fault.print)];
      const isReported = fault.policy === 'on' && fault.on.length > 0;
      const isDeclined = was?.state === 'closed' && was.labels.includes('wontfix');
      const isGone = fault.on.length === 0 && record.places.every((page) => fault.checked.includes(page));
      const mayClose =
        isGone &&
        record.places.length > 0 &&
        !event.isShard &&
        day >= record.day &&
        record.cut !== 'cut state';
      expect(duplicate, 'a duplicate').toBeUndefined();
      for (const note of record.notes) expect(issue.body).toContain(note);

      if (was?.state === 'open') {
        if (issue.state === 'closed') expect(mayClose, 'a wrong close').toBe(true);
        else if (!event.trouble) expect(mayClose, 'a missed close').toBe(false);
        if (issue.state === 'closed') tally.closes++;
        else if (!isReported) tally.spared++;
      } else if (was && issue.state === 'open') {
        expect(isReported && !isDeclined, 'a wrong reopening').toBe(true);
        tally.reopenings++;
      }
      const isDue = isReported && !isDeclined && day >= record.day && (was || fault.severity !== 'low');
      if (isDue && !event.trouble) expect(issue?.state, 'a problem without an open issue').toBe('open');

      if (issue?.body === was?.body) continue;
      record.places = [...record.places.filter((page) => !fault.checked.includes(page)), ...fault.on];
      record.day = day;
    }
    if (!event.trouble) {
      await sync(survey);
      expect(fake.writes(), 'a second sync wrote').toEqual([]);
    }
  }
}

test.each([
  ['GitHub', startFakeGitHub],
  ['GitLab', startFakeGitLab],
])('no history on %s yields a duplicate or a wrong close', { timeout: 600_000 }, async (name, start) => {
  const fake = await start();
  const tally = { closes: 0, spared: 0, reopenings: 0 };
  const property = fc.asyncProperty(aHistory, (history) => play(history, fake, tally));
  await fc.assert(
    property.beforeEach(() => fake.reset()),
    { seed: SEED + Number(name === 'GitLab'), numRuns: HISTORIES, endOnFailure: true },
  );
  // The histories are worth something only if they reach each decision.
  for (const count of Object.values(tally)) expect(count).toBeGreaterThan(HISTORIES / 4);
});
