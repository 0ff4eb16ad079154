// What the readers take from a run folder, and what the checks make of it.
// Every `path` is relative to the run folder, with forward slashes.
import type { ConsoleEvent } from '../../core/events.js';
import type { FindingRecord } from '../../core/finding.js';

export const CONSOLE_LOG = 'console.log';

export interface AxeViolation {
  path: string;
  rule: string;
  impact: string | undefined;
  help: string | undefined;
  helpUrl: string | undefined;
  /** The first node's selectors, outermost frame or shadow host first. */
  target: string[];
  nodeCount: number;
  /** The entry as the file has it. */
  entry: unknown;
}

/** An element of an ARIA snapshot or of a native tree. */
export interface AxElement {
  /** In lower case, without the `AX` of native roles. Empty for a mere container. */
  role: string;
  identifier?: string;
  /** Its name, text and every other string, but not those of its children. */
  strings: string[];
  children: AxElement[];
}

export interface AxTree {
  path: string;
  /** The file's name without its extension. */
  screen: string;
  url?: string;
  root: AxElement;
  /** The screens that its transition records visit, except those marked as optional or as a dialog. */
  visited: string[];
}

/** A frame that a `glass-modifiers` file lists as not complying. */
export interface LegacyFrame {
  path: string;
  locator: string;
  effect: 'material' | 'blur';
}

export interface Artifacts {
  axe: AxeViolation[];
  trees: AxTree[];
  legacyFrames: LegacyFrame[];
  screenshots: string[];
  console: ConsoleEvent[];
  /** Absent unless the project targets a platform that has Liquid Glass. */
  liquidGlass?: { exceptions: string };
}

/** A finding before it has a fingerprint. Its description leaves room for one more sentence. */
export type Candidate = Pick<
  FindingRecord,
  'severity' | 'checkId' | 'locator' | 'evidence_path' | 'title' | 'description' | 'recommendation'
> & { axe_result?: unknown };

export interface RubricCheck {
  name: string;
  scope: string;
  run(artifacts: Artifacts): Iterable<Candidate>;
}

/** `root` and all below it in reading order, leaving out the subtrees that `skip` picks. */
export function* elementsOf(root: AxElement, skip?: (element: AxElement) => boolean): Generator<AxElement> {
  if (skip?.(root)) return;
  yield root;
  for (const child of root.children) yield* elementsOf(child, skip);
}
