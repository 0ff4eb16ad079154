// A cheap reading of everything that can still change the picture.
import { calmAnimations } from './motion.js';
import { nextFrame, walkTree } from './roots.js';
import { TIMERS_EVENT } from './timers.js';

export interface Pulse {
  /** Equal in two readings when the document did not change between them. */
  signature: string;
  /** The same for what its canvases show. */
  drawn: string;
  loaded: boolean;
  /** The page has set a short timer that has not fired yet. */
  timerPending: boolean;
}

const THUMBNAIL_PX = 48;
const MAX_CANVASES = 24;
const MAX_TOUCHED = 200;

let mutations = 0;
let observer: MutationObserver | undefined;

/** What the last reading saw, and what has been touched since. */
export const rest = { at: 0, digests: new Map<HTMLCanvasElement, number>(), touched: new Set<Node>() };

export function canvasDigest(canvas: HTMLCanvasElement): number {
  try {
    const thumbnail = new OffscreenCanvas(THUMBNAIL_PX, THUMBNAIL_PX).getContext('2d');
    if (!thumbnail) return 0;
    thumbnail.imageSmoothingQuality = 'medium';
    thumbnail.drawImage(canvas, 0, 0, THUMBNAIL_PX, THUMBNAIL_PX);
    const { data } = thumbnail.getImageData(0, 0, THUMBNAIL_PX, THUMBNAIL_PX);
    return data.reduce((digest, byte) => (Math.imul(digest, 31) + byte) | 0, 0);
  } catch {
    // An empty canvas, or one that holds another origin's pixels, cannot be read.
    return 0;
  }
}

export function readPulse(): Pulse {
  const tree = walkTree();
  observer ??= new MutationObserver((records) => {
    mutations += records.length;
    for (const { target } of records) if (rest.touched.size < MAX_TOUCHED) rest.touched.add(target);
  });
  for (const root of tree.roots) {
    observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
  }
  mutations += calmAnimations(tree);
  const canvases = tree.elements.filter((element) => element instanceof HTMLCanvasElement);
  rest.at = performance.now();
  rest.digests = new Map(canvases.slice(0, MAX_CANVASES).map((canvas) => [canvas, canvasDigest(canvas)]));
  rest.touched.clear();
  const page = document.documentElement as HTMLElement | null;
  return {
    signature: [mutations, page?.scrollWidth, page?.scrollHeight, document.fonts.status].join(),
    drawn: [...rest.digests.values()].join(),
    loaded: document.readyState === 'complete',
    timerPending: !dispatchEvent(new Event(TIMERS_EVENT, { cancelable: true })),
  };
}

/** On a busy machine time passes with no frame drawn, and a moving picture would seem still. */
export async function readPulseAfterFrame(): Promise<Pulse> {
  await nextFrame();
  return readPulse();
}

/** After a resize: lets scripts follow for as long as they keep changing the DOM, up to `maxFrames`. */
export async function followScripts(maxFrames: number): Promise<void> {
  for (let frame = 0, before = -1; frame < maxFrames && before !== mutations; frame++) {
    before = mutations;
    await nextFrame();
    calmAnimations();
  }
}
