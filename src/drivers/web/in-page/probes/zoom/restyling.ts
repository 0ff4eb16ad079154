// Sets text as a reader would. Made sheets and animations pass any content security policy, and leave the DOM alone.
import type { Restyling } from '../../../../../core/probes/zoom.js';
import { pinStyle } from '../../motion.js';
import { walkTree } from '../../roots.js';
import { adopt, parentOf } from '../dom.js';

// Important rules in a layer beat all of the page's important rules that are in none.
const NO_TRANSITIONS = '@layer { *, ::before, ::after { transition: none !important } }';
/** The values of WCAG 1.4.12. */
const SPACING = `@layer {
  * { line-height: 1.5 !important; letter-spacing: 0.12em !important; word-spacing: 0.16em !important }
  p { margin-bottom: 2em !important }
}`;
const TEXT_SCALE = 2;
const LAST_ROUND = 5;
const ROUNDING_PX = 0.1;

type Undo = () => void;

function sizesOf(element: Element, scale = 1): { fontSize: number; lineHeight: number } {
  const { fontSize, lineHeight } = getComputedStyle(element);
  return {
    fontSize: Number.parseFloat(fontSize) * scale,
    lineHeight: (Number.parseFloat(lineHeight) || 0) * scale,
  };
}

/**
 * Like a browser's text-only zoom: letters, lines and lengths in `em` grow, and lengths in pixels do not.
 * Most elements follow their parent, so each round sets only the outermost of those that have not.
 */
function enlargeText(): Undo {
  const shown = walkTree().elements.filter(
    (element) => element instanceof HTMLElement && element.checkVisibility(),
  );
  const lagging = new Map(shown.map((element) => [element, sizesOf(element, TEXT_SCALE)]));
  const pins: Animation[] = [];
  for (let round = 1; lagging.size > 0; round++) {
    const due = [...lagging].filter(
      ([element]) => round === LAST_ROUND || !lagging.has(parentOf(element) as Element),
    );
    for (const [element, { fontSize, lineHeight }] of due) {
      pins.push(
        pinStyle(element, {
          fontSize: `${fontSize}px`,
          lineHeight: lineHeight && fontSize ? `${lineHeight / fontSize}` : 'normal',
        }),
      );
      lagging.delete(element);
    }
    for (const [element, wanted] of lagging) {
      const now = sizesOf(element);
      const gapPx = Math.abs(now.fontSize - wanted.fontSize) + Math.abs(now.lineHeight - wanted.lineHeight);
      if (gapPx < ROUNDING_PX) lagging.delete(element);
    }
  }
  return () => {
    for (const pin of pins) pin.cancel();
  };
}

export function restyle(strain: Restyling): Undo {
  const { roots } = walkTree();
  const allowTransitions = adopt(roots, NO_TRANSITIONS);
  const undo = strain === 'spacing' ? adopt(roots, SPACING) : enlargeText();
  return () => {
    undo();
    // The old styles must be in force again before transitions are.
    document.documentElement.getBoundingClientRect();
    allowTransitions();
  };
}
