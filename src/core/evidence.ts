import type { AxeResults } from './axe.js';
import type { ConsoleEvent, NetworkEvent } from './events.js';
import type { Interaction } from './interaction.js';
import type { Answers } from './requests.js';
import type { Screenshot, Step } from './run.js';
import type { Snapshot } from './snapshot.js';
import type { Walk } from './walk.js';

export interface History {
  walk: Walk;
  earlier: Step[];
}

/** The same page or journey step in the baseline. Its screenshots are copies inside the run. */
export interface Counterpart {
  snapshot: Snapshot;
  screenshots: Screenshot[];
}

/** All that is known of one step, in memory. Any part may be absent. */
export interface Evidence {
  step: Step;
  snapshot?: Snapshot;
  /** Playwright's ARIA snapshot, as YAML text. */
  aria?: string;
  axe?: AxeResults;
  console?: ConsoleEvent[];
  network?: NetworkEvent[];
  /** In a journey: the page just before the action, and what happened after it. */
  before?: Snapshot;
  interaction?: Interaction;
  /** In a journey: its walk, and that walk's steps before this one. */
  history?: History;
  baseline?: Counterpart;
  answers: Answers;
}

/** Stores one picture of a run. Pictures are handed over as they are taken, to keep memory flat. */
export type SavePicture = (path: string, png: Uint8Array) => Promise<void>;
