// What a person does in an app, step by step, whichever form it was written in.

/**
 * A `target` is a visible text, a label, an accessible name or `css=…`. Any text may still hold `${NAME}`
 * and `${UNIQUE}`: they are filled in at the last moment, so that what is stored holds no secret.
 */
export type Action =
  | { kind: 'goto'; url: string }
  /** A page by its name: the present one, or the one that a link of that name leads to. */
  | { kind: 'open'; name: string }
  | { kind: 'back' | 'reload' }
  | { kind: 'click'; target: string; role?: string; double?: boolean }
  | { kind: 'hover'; target: string; role?: string }
  /** `fill` replaces a field's text. `type` adds keys to it, or to whatever has focus. */
  | { kind: 'fill'; target: string; value: string }
  | { kind: 'type'; target?: string; value: string }
  /** Without a target, whichever control offers the value. */
  | { kind: 'select'; target?: string; value: string }
  | { kind: 'check'; target: string; checked: boolean }
  /** A key as Playwright names it, such as `Enter` or `Control+K`. */
  | { kind: 'press'; key: string; target?: string }
  | { kind: 'scroll'; to: 'top' | 'bottom' | 'up' | 'down' | { target: string } }
  /** Absolute paths. */
  | { kind: 'upload'; target: string; files: string[] }
  /** The answer to the `alert`, `confirm` or `prompt` that the step before it opens, or else the next one. */
  | { kind: 'dialog'; accept: boolean; text?: string }
  /** Waits until the target shows, or is gone. */
  | { kind: 'expect'; target: string; role?: string; absent?: boolean }
  /** Waits until the address contains this. */
  | { kind: 'expect-url'; url: string }
  /** Without a time, until the page is at rest. */
  | { kind: 'wait'; ms?: number }
  /** Names the present state. */
  | { kind: 'screen'; name: string }
  /** A sentence that the grammar cannot read. `hint` says how to reword it. */
  | { kind: 'unreadable'; hint: string };

/** What a sentence means, in sentences that the grammar reads. */
export interface Reading {
  steps: string[];
  model?: string;
  /** No walk has got through it yet. */
  untried?: boolean;
}

export interface JourneyStep {
  /** As written, or as a sentence when it was written as data. */
  text: string;
  /** A sentence may hold several, as in "Type fern and press Enter". */
  actions: [Action, ...Action[]];
  /** In the journey's file, from 1. */
  line: number;
  highRes?: boolean;
  /** The grammar could not read it. `sentence` has `${SECRET_1}` and so on in the place of `secrets`. */
  unread?: { sentence: string; secrets: string[]; reading?: Reading };
}

export interface Journey {
  /** Unique among the journeys of a run, and safe as a file name. */
  id: string;
  name: string;
  tags: string[];
  /** Absolute. */
  file: string;
  form: 'journey' | 'story' | 'scenario';
  /** Opened before the first step, when that is no `goto`. The default is the base URL. */
  startUrl?: string;
  /** They prepare each replay, and are not audited. */
  before: JourneyStep[];
  steps: JourneyStep[];
}
