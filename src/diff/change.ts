// One difference between two versions of a page, before those with one cause are folded together.
import type { Measured } from '../core/finding.js';
import type { Box } from '../core/geometry.js';
import type { Severity } from '../core/severity.js';
import type { PageNode } from '../facts/page.js';

/** Of several changes to one element, the first here names the finding. */
export const CHANGE_KINDS = [
  'removed',
  'hidden',
  'added',
  'reordered',
  'text',
  'picture',
  'moved',
  'style',
  'resized',
] as const;
export type ChangeKind = (typeof CHANGE_KINDS)[number];

export interface Change {
  kind: ChangeKind;
  /** In the newer page. For a removal, the former parent. */
  node: PageNode;
  /** In the baseline. */
  was?: PageNode;
  /** Follows the element's name: `lost its shadow`. */
  phrase: string;
  severity: Severity;
  /** Equal for changes that one edit may have made on many elements, and lasting. */
  token?: string;
  /** The CSS properties that may be behind it. */
  properties?: string[];
  measured?: Measured;
  /** Where in the newer page, when that is not all of the node. */
  box?: Box;
  /** How it bears on layout. Without this, it only paints. */
  push?: Push;
  /** It explains what moves around it, but is not reported: a clock, an animation, a masked region. */
  isNoise?: boolean;
  /** Styles cannot tell whether it shows. */
  needsPixels?: boolean;
  /** How many other elements it moved or resized. */
  followers?: { count: number; areBelow: boolean };
}

export interface Push {
  /** What it can move: the node's content, also its neighbours, or also all that inherits from it. */
  reach: 'content' | 'neighbours' | 'heirs';
  /** It shows only if something moves. */
  isLayoutOnly?: boolean;
  /** It may as well be an effect, like the used value of `margin: auto`. */
  isDoubtful?: boolean;
}

export const noiseAt = (node: PageNode, was: PageNode | undefined, reach: Push['reach']): Change => ({
  kind: 'style',
  node,
  was,
  phrase: '',
  severity: 'low',
  push: { reach },
  isNoise: true,
});
