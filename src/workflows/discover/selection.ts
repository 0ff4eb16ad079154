// Decides, in the order in which pages are found, which of them are audited.
import type { Settings } from '../../core/settings.js';
import type { Target } from '../../drivers/sites/targets.js';
import { isDownload, keyOf } from './addresses.js';
import { createLeftOut, type LeftOut, type Reason } from './left-out.js';
import { readPatterns } from './patterns.js';
import type { Site } from './site.js';
import { createTemplates } from './templates.js';
import { createTrapGuard } from './traps.js';
import { isUnsafeAddress } from './unsafe.js';

export interface Candidate {
  target: Target;
  source: 'named' | 'sitemap' | 'link';
  /** Absent when nothing more is looked for from this page. */
  site?: Site;
  /** Opened for its links, and not audited. */
  isWaypoint?: boolean;
}

export interface Selection {
  leftOut: LeftOut;
  /** Those that are new and wanted. */
  admit(candidates: readonly Candidate[]): Candidate[];
  /** For one that turned out to be no page: the next of its template, if the sample had kept one out. */
  replace(candidate: Candidate): Candidate[];
  /** Takes an address as dealt with. False if it already was. */
  claim(address: string): boolean;
  isKnown(address: string): boolean;
  fitsPatterns(route: string): boolean;
  /** Why an address that the user did not name is never opened. */
  barOf(address: string, route: string, site: Site | undefined): Reason | undefined;
  leave(target: Target, reason: Reason): void;
}

interface Sample {
  size: number;
  waiting: Candidate[];
}

export function createSelection(settings: Settings): Selection {
  const patterns = readPatterns(settings);
  const templates = createTemplates();
  const isTrap = createTrapGuard();
  const leftOut = createLeftOut();
  const known = new Set<string>();
  /** By template: how many are in the sample, and those that came too late. */
  const samples = new Map<string, Sample>();
  const sampleOf = new Map<Candidate, Sample>();
  const keyFor = ({ address, blocker }: Target) => (blocker ? address : keyOf(address));

  const barOf: Selection['barOf'] = (address, route, site) => {
    if (patterns.excludes(route)) return 'excluded';
    if (isUnsafeAddress(address)) return 'unsafe';
    if (isDownload(address)) return 'download';
    return site?.allows(address) === false ? 'robots' : undefined;
  };

  const fitsPatterns = (route: string) => patterns.includes(route) && !patterns.excludes(route);

  function isBeyondSample(candidate: Candidate): boolean {
    if (settings.sample === undefined) return false;
    const template = templates.of(candidate.target.route);
    const sample = samples.get(template) ?? { size: 0, waiting: [] };
    samples.set(template, sample);
    sampleOf.set(candidate, sample);
    const isFull = sample.size === settings.sample;
    if (isFull) sample.waiting.push(candidate);
    else sample.size += 1;
    return isFull;
  }

  function reasonAgainst(candidate: Candidate): Reason | undefined {
    const { target, source, site } = candidate;
    const { address, route, blocker } = target;
    if (blocker) return undefined;
    const bar = source === 'named' ? undefined : barOf(address, route, site);
    if (bar) return bar;
    if (!fitsPatterns(route)) return 'excluded';
    if (source === 'link' && settings.include.length === 0 && isTrap(route)) return 'endless';
    return isBeyondSample(candidate) ? 'sample' : undefined;
  }

  /** A crawl has to start somewhere, and to get from there to what is included. */
  const isOnTheWay = ({ source, target, site }: Candidate) =>
    settings.crawl &&
    site !== undefined &&
    (source === 'named' || (patterns.leadsIn(target.route) && !barOf(target.address, target.route, site)));

  return {
    leftOut,
    barOf,
    fitsPatterns,
    isKnown: (address) => known.has(keyOf(address)),
    leave: (target, reason) => leftOut.add(keyFor(target), target.route, reason),
    replace(candidate) {
      const sample = sampleOf.get(candidate);
      const next = sample?.waiting.shift();
      if (next) leftOut.forget(keyFor(next.target));
      else if (sample) sample.size -= 1;
      return next ? [next] : [];
    },
    claim(address) {
      const { size } = known;
      return known.add(keyOf(address)).size > size;
    },
    admit(candidates) {
      if (settings.sample !== undefined) for (const { target } of candidates) templates.learn(target.route);
      return candidates.flatMap((candidate) => {
        const key = keyFor(candidate.target);
        // Two pages that the user named stay two, however alike their addresses.
        if (known.has(key) && candidate.source !== 'named') return [];
        known.add(key);
        const reason = reasonAgainst(candidate);
        if (!reason) {
          leftOut.forget(key);
          return candidate;
        }
        leftOut.add(key, candidate.target.route, reason);
        return reason === 'excluded' && isOnTheWay(candidate) ? { ...candidate, isWaypoint: true } : [];
      });
    },
  };
}
