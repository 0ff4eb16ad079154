// What a comparison of two pictures finds.
import type { Box, Point, Size } from './geometry.js';
import type { JudgeSummary } from './judge.js';
import type { NoiseFloor } from './noise.js';
import type { Severity } from './severity.js';

/** One measured difference, in the pictures' own pixels. */
export interface Difference {
  kind: 'added' | 'removed' | 'changed' | 'moved' | 'resized';
  /** `band`: whole rows, which push the rest. `rows`: all that some rows hold. `picture`: its size. */
  scope: 'region' | 'band' | 'rows' | 'picture';
  /** In `after`. Of something removed, where it would be. */
  box: Box;
  /** In `before`. What was added has none. */
  was?: Box;
  /** How far it moved; of a band, how far the rows below it did. */
  shift?: Point;
  /** As hex, when one colour became another. */
  colour?: { from: string; to: string };
}

export interface ImageChange extends Difference {
  description: string;
}

/** A model's words for measured changes. */
export interface Wording {
  text: string;
  /** As indexes into the measured changes. Never empty. */
  changes: number[];
  model: string;
}

/** Paths are absolute. `marked` is a copy with the changes outlined, when a folder was named for it. */
export interface ComparedPicture extends Size {
  path: string;
  marked?: string;
}

export interface PictureDiff {
  before: ComparedPicture;
  after: ComparedPicture;
  floor: NoiseFloor;
  findings: (ImageChange & { severity: Severity })[];
  /** These three are present with a judge. */
  wordings?: Wording[];
  warnings?: string[];
  judge?: JudgeSummary;
}
