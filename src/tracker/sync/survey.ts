// What a run says about the app, whichever format it came in. The plan knows nothing else of it.
import type { Cause } from '../../core/cause.js';
import type { Measured } from '../../core/finding.js';
import { digestOf } from '../../core/fingerprint.js';
import type { Box } from '../../core/geometry.js';
import type { Severity } from '../../core/severity.js';
import type { Look } from './state.js';

export const PLACE_DIGITS = 10;

/** A place's name in an issue's state: short, and without anything from the page. */
export const placeKey = (...identity: unknown[]): string => digestOf(JSON.stringify(identity), PLACE_DIGITS);

export interface Sighting {
  place: string;
  look: Look;
}

export interface Problem {
  fingerprint: string;
  severity: Severity;
  checkId: string;
  locator: string;
  title: string;
  description: string;
  recommendation: string;
  /** Empty when the source cannot tell what it looked at. */
  sightings: Sighting[];
  /** For people, the worst first. */
  where: string[];
  selector?: string;
  measured?: Measured;
  cause?: Cause;
  wcag?: string[];
  isOpinion?: boolean;
  command?: string;
  /** From the run's folder: a file, or a place in its report. */
  evidence?: { path: string; anchor?: string };
  /** Absolute paths, of which `path` must lie in `root`. `box` is in its pixels. */
  picture?: { root: string; path: string; box?: Box };
}

export interface Survey {
  runId: string;
  /** When the app was looked at. ISO-8601, in UTC. */
  at: string;
  problems: Problem[];
  /** The fingerprints of what is still there but is not to be filed. */
  ignored: ReadonlySet<string>;
  isShard: boolean;
  /** Every place that the run saw. */
  places: readonly string[];
  /** True only if a fault of this rule, which once showed there, would have shown again. */
  wouldShow(checkId: string, sighting: Sighting): boolean;
}
