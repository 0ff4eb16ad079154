// A check stays pure by asking for further evidence. The workflow has the driver answer while the page is
// open, stores the answers in the run, and runs the check again.
import type { CauseExchanges } from './cause.js';
import type { ChartExchanges } from './charts.js';
import type { FontExchanges } from './fonts.js';
import type { Box } from './geometry.js';
import type { PictureExchanges } from './pictures.js';
import type { ContrastExchanges } from './probes/contrast.js';
import type { KeyboardExchanges } from './probes/keyboard.js';
import type { TimeExchanges } from './probes/time.js';
import type { ZoomExchanges } from './probes/zoom.js';
import type { Screenshot } from './run.js';

/** Decoded pixels, four bytes (RGBA) each, row by row. */
export interface Raster {
  width: number;
  height: number;
  data: Uint8Array;
}

/** Each kind of request, with what it sends and gets. A `node` is an index into the step's snapshot. */
export interface Exchanges
  extends CauseExchanges,
    ChartExchanges,
    KeyboardExchanges,
    ContrastExchanges,
    ZoomExchanges,
    TimeExchanges,
    FontExchanges,
    PictureExchanges {
  /** A picture of a box that has to be scrolled to inside a pane, and where in its pixels the box is. */
  reveal: { params: { node: number; box: Box }; answer: { screenshot: Screenshot; box: Box } };
  /** Each width at which one of the page's media queries starts or stops to hold, ascending. */
  breakpoints: { params: Record<string, never>; answer: number[] };
  /** By node, each element's box at another width: `null` where it is hidden, nothing where it is gone. */
  layoutAt: { params: { width: number }; answer: Record<number, Box | null> };
  /** A part of the page, cut from the step's screenshots. It is derived, so it is not stored. */
  pixels: { params: { box: Box }; answer: Raster };
  /** The same, cut from the baseline's screenshots. */
  baselinePixels: { params: { box: Box }; answer: Raster };
}

export type RequestKind = keyof Exchanges;
export type ParamsOf<K extends RequestKind> = Exchanges[K]['params'];
/** `null` says that the driver looked and there is nothing to tell. */
export type AnswerOf<K extends RequestKind> = Exchanges[K]['answer'] | null;
export type Request = { [K in RequestKind]: { kind: K; params: ParamsOf<K> } }[RequestKind];

/** Answers by `requestKey`. */
export type Answers = Record<string, unknown>;

export const requestKey = ({ kind, params }: Request): string => `${kind} ${JSON.stringify(params)}`;
