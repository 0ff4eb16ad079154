import type { AxeResults } from './axe.js';
import type { ConsoleEvent, NetworkEvent } from './events.js';
import type { Answers } from './requests.js';
import type { Step } from './run.js';
import type { Snapshot } from './snapshot.js';

/** All that is known of one step, in memory. Any part may be absent. */
export interface Evidence {
  step: Step;
  snapshot?: Snapshot;
  /** Playwright's ARIA snapshot, as YAML text. */
  aria?: string;
  axe?: AxeResults;
  console?: ConsoleEvent[];
  network?: NetworkEvent[];
  answers: Answers;
}

/** Stores one picture of a run. Pictures are handed over as they are taken, to keep memory flat. */
export type SavePicture = (path: string, png: Uint8Array) => Promise<void>;
