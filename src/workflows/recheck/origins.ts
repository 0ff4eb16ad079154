// Which audit a fingerprint belongs to, and everywhere that it was seen.
import { basename } from 'node:path';
import type { Place } from '../../core/baseline.js';
import { uniqueBy } from '../../core/collections.js';
import { UserError } from '../../core/errors.js';
import type { StoredResult } from '../../core/evaluation.js';
import type { Finding } from '../../core/finding.js';
import { keyOf, placesOf, stepFinder } from '../../core/pairing.js';
import type { Run, Step, Variant } from '../../core/run.js';
import { compareText, quote } from '../../core/text.js';
import { isFinished, storedRuns } from '../../store/runs.js';
import { locateRun, readResult } from '../run/stored-result.js';
import { type StoredRecheck, storedRechecks } from './folder.js';

/** A step in which a finding showed. */
export interface Sighting {
  /** Never a variant. */
  step: Step;
  place: Place;
  /** The variant of the step that showed it. Absent when the step itself did. */
  under?: Variant['kind'];
  selector?: string;
}

export interface Wanted {
  audit: StoredResult;
  finding: Finding;
  sightings: Sighting[];
}

export interface History {
  /** The finding as a recheck needs it. One that a recheck caused belongs to that recheck's audit. */
  wanted(fingerprint: string): Promise<Wanted | undefined>;
  /** The finding as it was last seen, by an audit or a recheck. */
  latest(fingerprint: string): Promise<{ result: StoredResult; finding: Finding } | undefined>;
}

export function checkFingerprint(typed: string): string {
  const fingerprint = typed.trim().toLowerCase();
  if (/^[0-9a-f]{16}$/.test(fingerprint)) return fingerprint;
  throw new UserError('invalid-fingerprint', {
    message: `${quote(typed)} is not a fingerprint.`,
    next: 'Copy the 16 hex digits from a finding.',
  });
}

export const unknownFingerprints = (fingerprints: readonly string[], run?: string): UserError =>
  new UserError('unknown-fingerprint', {
    message: `${run === undefined ? 'No stored run has the' : `The run ${run} has no`} finding ${fingerprints.join(' or ')}.`,
    next: 'Take the fingerprint from an audit in this folder. Name the run if it was written with --out.',
  });

/** Returns the function that tells where in `run` a finding showed. */
export function sightingFinder(run: Run): (finding: Finding) => Sighting[] {
  const stepOf = stepFinder(run);
  const places = placesOf(run);
  const steps = new Map(run.steps.map((step) => [step.name, step]));
  return ({ occurrences }) =>
    occurrences.flatMap((occurrence) => {
      const shown = stepOf(occurrence) ?? actedOn(run, occurrence);
      const step = steps.get(shown?.variant?.of ?? shown?.name ?? '');
      const place = step && places.get(step.name);
      return step && place ? { step, place, under: shown?.variant?.kind, selector: occurrence.selector } : [];
    });
}

/** The state that a journey starts in is no step of the walk, and has only its screenshots' name to go by. */
const actedOn = ({ steps }: Run, { screenshot }: Finding['occurrences'][number]): Step | undefined =>
  steps.find(({ screenshots }) => screenshots.some(({ path }) => path === screenshot));

const findIn = (result: StoredResult | undefined, fingerprint: string): Finding | undefined =>
  result?.findings.find((finding) => finding.fingerprint === fingerprint);

/** The runs and rechecks in `cwd`, or only the audit that `run` names and its rechecks. */
export async function openHistory(cwd: string, run: string | undefined): Promise<History> {
  const results = new Map<string, Promise<StoredResult>>();
  const read = (dir: string) => {
    const result = results.get(dir) ?? readResult(dir);
    results.set(dir, result);
    return result;
  };
  // An unfinished or damaged run that the user did not name is only one less to look in.
  const tryRead = (dir: string) => read(dir).catch(() => undefined);

  let rechecks = await storedRechecks(cwd);
  let sources: (StoredRecheck | { dir: string })[];
  if (run === undefined) {
    const audits = (await storedRuns(cwd)).map((dir) => ({ dir }));
    sources = [...audits, ...rechecks].sort((a, b) => compareText(basename(b.dir), basename(a.dir)));
  } else {
    const named = await locateRun(cwd, run);
    const audit = await read(rechecks.find(({ dir }) => dir === named)?.audit ?? named);
    rechecks = rechecks.filter(({ auditId }) => auditId === audit.run.id);
    sources = [...rechecks, { dir: audit.runDir }];
  }

  async function auditWith(fingerprint: string): Promise<StoredResult | undefined> {
    for (const source of sources) {
      if (!('audit' in source)) {
        const audit = (await isFinished(source.dir)) ? await tryRead(source.dir) : undefined;
        if (findIn(audit, fingerprint)) return audit;
      } else if (source.caused.includes(fingerprint)) {
        const audit = await tryRead(source.audit);
        if (audit?.run.id === source.auditId) return audit;
      }
    }
    return undefined;
  }

  return {
    async wanted(fingerprint) {
      const audit = await auditWith(fingerprint);
      if (!audit) return undefined;
      // A recheck sees only some pages, so it can add places to a finding and never take one away.
      const causing = rechecks.filter(
        ({ auditId, caused }) => auditId === audit.run.id && caused.includes(fingerprint),
      );
      const seen = [audit, ...(await Promise.all(causing.map(({ dir }) => tryRead(dir))))].flatMap(
        (result) => {
          const finding = findIn(result, fingerprint);
          return result && finding ? { finding, sightings: sightingFinder(result.run)(finding) } : [];
        },
      );
      const sightings = uniqueBy(
        seen.flatMap(({ sightings }) => sightings),
        ({ place, under, selector }) => JSON.stringify([keyOf(place), under, selector]),
      );
      return seen[0] && { audit, finding: seen[0].finding, sightings };
    },
    async latest(fingerprint) {
      for (const { dir } of sources) {
        const result = await tryRead(dir);
        const finding = findIn(result, fingerprint);
        if (result && finding) return { result, finding };
      }
      return undefined;
    },
  };
}
