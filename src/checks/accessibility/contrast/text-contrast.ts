import type { NetworkEvent } from '../../../core/events.js';
import { quote } from '../../../core/text.js';
import { boxesAround, strangersIn } from '../../../facts/backdrop.js';
import {
  LENIENT,
  type Line,
  linesOf,
  type ReadPixels,
  requiredRatioOf,
  type Sample,
  sampleOf,
} from '../../../facts/contrast.js';
import { nearest, svgAround } from '../../../facts/dom.js';
import { semanticClassesOf } from '../../../facts/lasting.js';
import { locatorOf } from '../../../facts/locator.js';
import { childElementsOf, closest, isText, type PageNode } from '../../../facts/page.js';
import { coversOf, paintsOver } from '../../../facts/paint.js';
import { backgroundUrlsOf } from '../../../facts/pictures.js';
import { hasAuthoredName, isControl, isDisabled, isLandmark } from '../../../facts/roles.js';
import { fontSizeOf } from '../../../facts/style.js';
import { inkOf, isReadable } from '../../../facts/text.js';
import { paintedPart } from '../../../facts/visibility.js';
import { defineCheck, undecided } from '../../check.js';
import { regionOf } from '../../groups.js';
import { isShutOff } from '../../layout/layering.js';
import { isIconFont, loopAround } from '../../layout/lettering.js';
import { troubleOf } from '../../requests.js';
import { estimateOf } from './by-eye.js';
import { byCause, tooFaint, UNSEEN_RATIO } from './faint.js';

const AXE_RULE = 'color-contrast';
/** Lettering this large and this faint is an ornament. */
const WATERMARK = { fontSizePx: 48, ratio: 1.5 };
const SMALLEST_FONT_PX = 3;

/** `brand` is also the name of a colour, as in `bg-brand`. */
const LOGO =
  /(^|[-_ ])(logo|logotype|wordmark)( |$)|(^| )((navbar|sidebar|header|app|site)-)?brand(-text|-name|-link)?( |$)/i;
const logoAround = nearest(({ tag, attrs }) => tag !== 'body' && LOGO.test(attrs.class ?? ''));

/** WCAG asks nothing of logos, of what is switched off, or of characters that stand for a picture. */
function isExempt({ node, text }: Line): boolean {
  const control = closest(node, isControl);
  const isSymbol = /^\p{L}$/u.test(text.trim()) && control !== undefined && hasAuthoredName(control);
  if (!isReadable(text) || isSymbol || isIconFont(node) || fontSizeOf(node) < SMALLEST_FONT_PX) return true;
  return logoAround(node) !== undefined || isDisabled(node) || isShutOff(node);
}

function lacksPicture({ node, box }: Line, network: readonly NetworkEvent[]): boolean {
  const layers = [...boxesAround(node), ...strangersIn(node, box)];
  const urls = layers.flatMap(backgroundUrlsOf);
  const isMissing = (event: NetworkEvent) => /withheld|open/.test(event.outcome) || troubleOf(event);
  return (
    layers.some(({ image }) => image && /broken|pending/.test(image.state)) ||
    network.some((event) => urls.includes(event.url) && isMissing(event))
  );
}

/** A veil with a spinner or a notice on it, or the fade at the end of something that scrolls. */
const dimsOnPurpose = (veil: PageNode): boolean =>
  childElementsOf(veil).length > 0 || veil.style['background-image'].includes('gradient(');

/** Where styles do not give the colour of the letters, their pixels may still be clear either way. */
function measure(line: Line, readPixels: ReadPixels): Sample {
  const sample = sampleOf(line, readPixels, LENIENT);
  if ('ratio' in sample) return sample;
  const { node } = line;
  const letters = inkOf(line, fontSizeOf(node));
  if (strangersIn(node, letters).some((veil) => paintsOver(veil, node) && dimsOnPurpose(veil))) return sample;
  const shown = coversOf(node, letters).length === 0 && paintedPart(node, letters);
  const pixels = shown && readPixels(shown);
  const estimate = pixels && estimateOf(pixels, (fontSizeOf(node) * pixels.width) / shown.w);
  const required = requiredRatioOf(node);
  const isClear = estimate && (estimate.ratio >= required || estimate.atMost < required);
  return isClear ? { line, ...estimate } : sample;
}

const componentAround = nearest((el) => semanticClassesOf(el).length > 0 || isLandmark(el));

/** The text of one drawing, or of one component in one region, such as `navigation › .nav-link`. */
function kindOfText(element: PageNode): string {
  const drawing = svgAround(element);
  if (drawing) return `${locatorOf(drawing)} › text`;
  const component = componentAround(element);
  const [name] =
    component && !isLandmark(component) && component.tag !== 'body' ? semanticClassesOf(component) : [];
  const tag = name && component === element ? undefined : element.tag;
  return [regionOf(element), name && `.${name}`, tag].filter(Boolean).join(' › ');
}

export const textContrast = defineCheck({
  id: 'text-contrast',
  title: 'Text is too faint against what is painted behind it',
  category: 'accessibility',
  severity: 'high',
  wcag: ['1.4.3'],
  why: 'People with low vision, or in bright light, cannot read it.',
  fix: 'Change the colour of the text, or put a plain or darker layer behind it.',
  needs: ['page', 'axe', 'network'],
  decides: [`axe-${AXE_RULE}`],

  *run({ page, axe, network, step, ask }) {
    const open = axe.incomplete.filter(({ id }) => id === AXE_RULE).flatMap(({ nodes }) => nodes);
    const failures = [];
    for (const element of open.flatMap(({ node }) => page.nodes[node ?? -1] ?? [])) {
      const samples = [element, ...element.children.filter(isText)]
        .flatMap(linesOf)
        .filter((line) => !isExempt(line))
        .map((line) => measure(line, (box) => ask('pixels', { box })));
      const [worst] = samples.filter((sample) => 'ratio' in sample).sort((a, b) => a.ratio - b.ratio);
      const required = requiredRatioOf(element);
      const cannotTell = (why: string) => undecided(element, `Some text cannot be measured: ${why}.`);

      if (!worst || worst.ratio >= required) {
        const doubted = samples.find((sample) => 'doubt' in sample);
        if (doubted) yield cannotTell(doubted.doubt);
      } else if (lacksPicture(worst.line, network)) yield cannotTell('the picture behind it did not load');
      else if (loopAround(element)) yield cannotTell('it is animated');
      else if (worst.ratio < UNSEEN_RATIO) yield cannotTell('it does not show at all, which may be meant');
      else if (fontSizeOf(element) >= WATERMARK.fontSizePx && worst.ratio < WATERMARK.ratio)
        yield cannotTell('it may be an ornament');
      else {
        failures.push({
          ...tooFaint(element, quote(worst.line.text, 40), worst, required),
          box: worst.line.box,
          suspects: [{ node: element, properties: ['color'] }],
        });
      }
    }
    yield* byCause(failures, step, kindOfText);
  },
});
