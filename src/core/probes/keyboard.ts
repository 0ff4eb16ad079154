// What the keyboard probes measure. A `node` is an index into the step's snapshot, or -1 for a newer element.
import type { Box } from '../geometry.js';
import type { Screenshot } from '../run.js';

/** A picture of what a probe brought about, and the element's box on the page at that moment. */
export interface FocusPicture {
  shownIn: Screenshot;
  box: Box;
}

/** `outside` is beyond the window or clipped away. `hidden` is transparent or has no size. */
export type Place = 'shown' | 'covered' | 'outside' | 'hidden';

/** How one kind of control looks with the focus, where its styles do not settle that. */
export interface FocusLook {
  /** Pixels that the focus changes. Absent when the budget did not reach to this kind. */
  changedPx?: number;
  /** The selector of the rule that takes the outline away. */
  rule?: string;
  /** Its styles draw a ring, which is cut off or has the colour of what lies behind it. */
  hasRing: boolean;
  picture?: FocusPicture;
}

export interface TabStop {
  node: number;
  place: Place;
  /** An index into the walk's `looks`. */
  look?: number;
}

/** A stop that lay wholly under something fixed or sticky. */
export interface CoveredStop {
  node: number;
  cover: number;
  key: 'Tab' | 'Shift+Tab';
  picture?: FocusPicture;
}

export interface FocusLoop {
  nodes: number[];
  /** The key that goes round. */
  key: 'Tab' | 'Shift+Tab';
  /** The key that got out, if one did. */
  exit?: string;
  /** Keys that the page names as the way out, and that did not work. */
  failedExits: string[];
}

export type FocusEffect = 'dropped' | 'navigation' | 'popup' | 'dialog';

export interface TabWalk {
  /** In the order of Tab, from the top of the page. */
  stops: TabStop[];
  looks: FocusLook[];
  covered: CoveredStop[];
  /** What happened when an element merely got the focus. */
  effects: { node: number; effect: FocusEffect }[];
  loop?: FocusLoop;
  /** The walk ran out of stops or of time, or the page went away under it. */
  isCutShort: boolean;
}

/**
 * `delegated-click` is named by a selector in the source of a listener further up. `key` may be Enter or Space.
 * The source of a `leaving-change` handler loads a page.
 */
export type Handled =
  'click' | 'delegated-click' | 'key' | 'other-key' | 'hover' | 'focus' | 'blur' | 'leaving-change';

/** What the pointer brought out. */
export interface Hovered {
  text: string;
  /** The address of each link in it, and an empty string for each other control. */
  controls: string[];
  /** The focus on the element, or on a control in or beside it, brings it out too. */
  showsOnFocus: boolean;
  picture?: FocusPicture;
}

export interface KeyboardExchanges {
  tabWalk: { params: Record<string, never>; answer: TabWalk };
  /** By node. A document's and its window's listeners count as those of its root element. */
  handlers: { params: Record<string, never>; answer: Record<number, Handled[]> };
  /** The elements on which a `:hover` rule depends that shows something hidden. */
  hoverTriggers: { params: Record<string, never>; answer: number[] };
  hover: { params: { node: number; isScripted: boolean }; answer: Hovered };
  /** Those of `keys` that do nothing where a click does something. It acts, so it is for the end of a walk. */
  ignoredKeys: { params: { node: number; keys: string[] }; answer: string[] };
  /** Presses Escape in the open dialog, or in the one that `opener` opens. It acts too. */
  escape: { params: { opener?: number }; answer: { closes: boolean; keepsFocus: boolean } };
}
