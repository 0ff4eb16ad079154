// `uxray recheck`: after a fix, looks again only where given findings were.
import { resolve } from 'node:path';
import { resolveSettings, type SettingsOptions } from '../config/resolve.js';
import { groupBy } from '../core/collections.js';
import { UserError } from '../core/errors.js';
import type { StoredResult } from '../core/evaluation.js';
import { formatSize } from '../core/geometry.js';
import { describePlace, keyOf, placesOf } from '../core/pairing.js';
import type { Rechecked, RecheckResult } from '../core/recheck.js';
import type { AuditOptions } from './audit.js';
import { causedIn } from './recheck/caused.js';
import { type ShownSetting, settingsFor, whatIsMissing } from './recheck/conditions.js';
import { writeRecheckRecord } from './recheck/folder.js';
import { checkFingerprint, openHistory, unknownFingerprints, type Wanted } from './recheck/origins.js';
import { type Plan, planVisits, whyNoVisit } from './recheck/plan.js';
import { type Looked, successorOf, whyUnproved } from './recheck/proof.js';
import { type Host, revisit } from './recheck/revisit.js';
import { gateOver } from './run/gate.js';
import { checkIdsIn } from './run/known-rules.js';

export type { Rechecked, RecheckResult } from '../core/recheck.js';

export interface RecheckOptions
  extends Omit<SettingsOptions, ShownSetting | 'sweep' | 'stress' | 'baseline' | 'newOnly' | 'judge'>,
    Pick<AuditOptions, 'onProgress' | 'signal' | 'browsers'> {
  /** The audit's folder or id. The default, for each finding, is the newest audit that has it. */
  run?: string;
}

type Part = Pick<RecheckResult, 'rechecked' | 'caused' | 'revisited'>;

const unconfirmed = ({ finding }: Wanted, reason: string): Rechecked => ({
  status: 'not-confirmed',
  fingerprint: finding.fingerprint,
  before: finding,
  reason,
});

const describePlan = ({ pages, walks }: Plan): string[] => [
  ...walks.map(({ walk: { journey, persona }, viewport }) =>
    [journey.id, persona && `as ${persona.key}`, `at ${formatSize(viewport)}`].filter(Boolean).join(' '),
  ),
  ...pages.map(({ was, sweep }) => describePlace(was) + (sweep ? ' and every width' : '')),
];

async function recheckAudit(
  audit: StoredResult,
  all: readonly Wanted[],
  options: RecheckOptions & Host,
): Promise<Part> {
  const settings = await settingsFor(audit.run, options);
  await checkIdsIn(settings);
  const sightings = all.flatMap((wanted) => wanted.sightings);
  const plan = await planVisits(audit.run, sightings, settings, options);
  // Nobody asked about the audit's other findings, so they keep the causes that they had.
  const others = audit.findings.filter(
    (finding) => !all.some((wanted) => wanted.finding.fingerprint === finding.fingerprint),
  );
  const causes = new Map(others.map(({ fingerprint, cause }) => [fingerprint, cause]));
  const revisited = await revisit(audit.run, plan, settings, options, causes);
  const { run, runDir, findings } = revisited;

  const missing = whatIsMissing(audit.run, settings);
  // Without the audit's sign-in or mocks, what differs is not the fix's doing.
  const fresh = missing ? [] : causedIn(audit, revisited);
  const caused = fresh.map(({ fingerprint }) => fingerprint);
  await writeRecheckRecord({ dir: runDir, audit: audit.runDir, auditId: audit.run.id, caused });

  const names = new Map(Array.from(placesOf(run), ([name, place]) => [keyOf(place), name]));
  const looked: Looked = {
    revisited,
    caused: new Set(caused),
    stepFor({ step, place }) {
      const wanted = place.journey ? names.get(keyOf(place)) : step.name;
      return run.steps.find(({ name }) => name === wanted);
    },
  };
  const rechecked: Rechecked[] = [];
  for (const wanted of all) {
    const { finding: before } = wanted;
    const { fingerprint } = before;
    const now =
      findings.find((other) => other.fingerprint === fingerprint) ??
      successorOf(wanted, fresh, revisited.examiner);
    if (now) rechecked.push({ status: 'still-there', fingerprint, before, now, runDir });
    else {
      const reason = missing ?? (await whyUnproved(wanted, looked));
      rechecked.push(reason ? unconfirmed(wanted, reason) : { status: 'fixed', fingerprint, before });
    }
  }
  return { rechecked, caused: fresh.map((finding) => ({ finding, runDir })), revisited: describePlan(plan) };
}

/** Says for each finding whether it is fixed, still there or not confirmed, and what is new where they were. */
export async function recheck(
  typed: string | readonly string[],
  options: RecheckOptions = {},
): Promise<RecheckResult> {
  const host = { ...options, cwd: resolve(options.cwd ?? '.'), env: options.env ?? process.env };
  const fingerprints = [...new Set([typed].flat().map(checkFingerprint))];
  if (fingerprints.length === 0) {
    throw new UserError('no-fingerprint', {
      message: 'There is nothing to recheck.',
      next: 'Name the fingerprint of at least one finding.',
    });
  }
  const { failOn } = (await resolveSettings(options)).settings;
  const history = await openHistory(host.cwd, options.run);
  const found = (await Promise.all(fingerprints.map(history.wanted))).filter(
    (wanted) => wanted !== undefined,
  );
  if (found.length === 0) throw unknownFingerprints(fingerprints, options.run);

  const parts: Part[] = [];
  const visitable = found.filter((wanted) => !whyNoVisit(wanted));
  for (const [audit, wanted] of groupBy(visitable, ({ audit }) => audit))
    parts.push(await recheckAudit(audit, wanted, host));

  const settled = new Map(parts.flatMap((part) => part.rechecked).map((item) => [item.fingerprint, item]));
  const rechecked = fingerprints.map((fingerprint): Rechecked => {
    const wanted = found.find(({ finding }) => finding.fingerprint === fingerprint);
    if (wanted) return settled.get(fingerprint) ?? unconfirmed(wanted, whyNoVisit(wanted) ?? '');
    return {
      status: 'not-confirmed',
      fingerprint,
      reason: unknownFingerprints([fingerprint], options.run).message,
    };
  });
  const standing = rechecked.flatMap((item) => (item.status === 'still-there' ? item.now : []));
  const caused = parts
    .flatMap((part) => part.caused)
    .filter(({ finding }) => !standing.some(({ fingerprint }) => fingerprint === finding.fingerprint));
  const faults = [...standing, ...caused.map(({ finding }) => finding)];
  return {
    rechecked,
    caused,
    revisited: parts.flatMap((part) => part.revisited),
    audits: [...new Set(found.map(({ audit }) => audit.runDir))],
    gate: gateOver(faults, failOn),
  };
}
