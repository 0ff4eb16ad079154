import type { Size } from '../geometry.js';
import type { Screenshot } from '../run.js';
import type { Snapshot } from '../snapshot.js';

/** The windows that WCAG's tests give: 1280x1024 at 200% zoom, and the width that it has at 400%. */
export const WINDOWS = {
  zoom: { width: 640, height: 512 },
  reflow: { width: 320, height: 640 },
} satisfies Record<string, Size>;

export type Resizing = keyof typeof WINDOWS;
export type Restyling = 'spacing' | 'text-size';
/** What a person with low vision does to a page to read it. */
export type Strain = Resizing | Restyling;

/** The page under a strain. It is captured only when some text is cut, overlaps or sticks out that did not before. */
export interface StrainedPage {
  snapshot: Snapshot;
  /** For each of its nodes, the index in the step's own snapshot, or -1. */
  origins: number[];
  /** Of the parts of the page with that text, from the top. */
  screenshots: Screenshot[];
}

/** `elsewhere` leaves it to the same page at another of the run's viewports. */
export type StrainResult = StrainedPage | 'unharmed' | 'elsewhere' | 'too-large';

export interface ZoomExchanges {
  restyled: { params: { strain: Restyling }; answer: StrainResult };
  /** One request for both windows, which saves a resize. */
  resized: { params: Record<string, never>; answer: Record<Resizing, StrainResult> };
}
