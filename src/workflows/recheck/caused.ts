// Which of a recheck's findings the audit did not have.
import type { StoredResult } from '../../core/evaluation.js';
import type { Finding } from '../../core/finding.js';
import { keyOf, placesOf } from '../../core/pairing.js';
import { isAtLeast } from '../../core/severity.js';
import { type Sighting, sightingFinder } from './origins.js';
import type { Revisited } from './revisit.js';

export function causedIn(audit: StoredResult, { findings, run }: Revisited): Finding[] {
  const earlier = new Map(audit.findings.map((finding) => [finding.fingerprint, finding]));
  const ignored = new Set(audit.ignored.map(({ fingerprint }) => fingerprint));
  const outcomesAt = new Map(
    Array.from(placesOf(audit.run), ([name, place]) => [keyOf(place), audit.outcomes[name]]),
  );
  const [sightingsThen, sightingsNow] = [sightingFinder(audit.run), sightingFinder(run)];

  // A check that was switched on since finds old faults. A step that the audit never reached may show anything.
  const wasLookedFor = ({ check }: Finding, { place, under }: Sighting) => {
    const outcomes = outcomesAt.get(keyOf(place));
    return under !== undefined || !outcomes || check in outcomes;
  };

  return findings.flatMap((finding): Finding | [] => {
    const was = earlier.get(finding.fingerprint);
    const sightings = sightingsNow(finding).filter((sighting) => wasLookedFor(finding, sighting));
    if (ignored.has(finding.fingerprint) || sightings.length === 0) return [];
    if (!was) return { ...finding, status: 'new' };
    const isRerated = run.settings.checks[finding.checkId] !== audit.run.settings.checks[finding.checkId];
    if (!isRerated && !isAtLeast(was.severity, finding.severity))
      return { ...finding, status: 'new', newBecause: 'worse' };
    const had = new Set(sightingsThen(was).map(({ place }) => keyOf(place)));
    const hasSpread = sightings.some(({ place }) => outcomesAt.get(keyOf(place)) && !had.has(keyOf(place)));
    return hasSpread ? { ...finding, status: 'new', newBecause: 'spread' } : [];
  });
}
