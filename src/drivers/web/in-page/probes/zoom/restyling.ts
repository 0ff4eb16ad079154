// Sets text as a reader would. Made sheets and animations pass any content security policy, and leave the DOM alone.
import type { Restyling } from '../../../../../core/probes/zoom.js';
import { pinStyle } from '../../motion.js';
import { walkTree } from '../../roots.js';

// Important rules in a layer beat all of the page's important rules that are in none.
const NO_TRANSITIONS = '@layer { *, ::before, ::after { transition: none !important } }';
/** The values of WCAG 1.4.12. */
const SPACING = `@layer {
  * { line-height: 1.5 !important; letter-spacing: 0.12em !important; word-spacing: 0.16em !important }
  p { margin-bottom: 2em !important }
}`;
const TEXT_SCALE = 2;

type Undo = () => void;

function adopt(css: string): Undo {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  const { roots } = walkTree();
  for (const root of roots) root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
  return () => {
    for (const root of roots)
      root.adoptedStyleSheets = root.adoptedStyleSheets.filter((own) => own !== sheet);
  };
}

/** Like a browser's text-only zoom: letters, lines and lengths in `em` grow, and lengths in pixels do not. */
function enlargeText(): Undo {
  const scaled = (length: string) =>
    length.endsWith('px') ? `${Number.parseFloat(length) * TEXT_SCALE}px` : length;
  const sizes = walkTree()
    .elements.filter((element) => element instanceof HTMLElement && element.checkVisibility())
    .map((element) => {
      const { fontSize, lineHeight } = getComputedStyle(element);
      return { element, fontSize: scaled(fontSize), lineHeight: scaled(lineHeight) };
    });
  const pins = sizes.map(({ element, ...style }) => pinStyle(element, style));
  return () => {
    for (const pin of pins) pin.cancel();
  };
}

export function restyle(strain: Restyling): Undo {
  const allowTransitions = adopt(NO_TRANSITIONS);
  const undo = strain === 'spacing' ? adopt(SPACING) : enlargeText();
  return () => {
    undo();
    // The old styles must be in force again before transitions are.
    document.documentElement.getBoundingClientRect();
    allowTransitions();
  };
}
