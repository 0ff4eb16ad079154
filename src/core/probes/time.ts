/** An animation of CSS or of the Web Animations API that runs for more than five seconds. */
export interface LongAnimation {
  node: number;
  /** Set when it runs on a pseudo-element of the node. */
  pseudo?: string;
  /** In camel case. */
  properties: string[];
  /** Of one round. */
  durationMs: number;
  /** The farthest that an edge of the element strays in a round. */
  travelPx: number;
  /** Whether it still runs for someone who asks for reduced motion. Unknown for one that a script made. */
  survivesReduction?: boolean;
  /** Of a quick one: how it looks at even steps through two rounds. */
  looks?: { background: string; opacity: number }[];
}

/** An animated GIF or WebP. */
export interface AnimatedPicture {
  /** `null` when it loops for ever. */
  rounds: number | null;
  /** Each frame's time on screen and its mean relative luminance. */
  frames: { ms: number; luminance: number }[];
  /** The share of the picture, from 0 to 1, that differs between frames. */
  movingShare: number;
}

export interface Watched {
  /** What went on changing by itself for more than five seconds. */
  restless: { node: number; what: 'text' | 'look' }[];
  /** Those of the messages that went away by themselves. */
  vanished: number[];
  /** Whether time ran out while something was still due. */
  isCutShort: boolean;
}

export interface TimeExchanges {
  animations: { params: Record<string, never>; answer: LongAnimation[] };
  /** Of an `img`, or of another element's first background picture. `null` when it is still. */
  frames: { params: { node: number }; answer: AnimatedPicture };
  /** Of a video that is playing; a live stream has no length. `null` when it is not. */
  playing: { params: { node: number }; answer: { seconds: number | null } };
  /** Watches only while a timer or a change gives reason to. `null` leaves it to the page at a wider viewport. */
  watch: { params: { carousels: number[]; messages: number[] }; answer: Watched };
}
