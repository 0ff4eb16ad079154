import { contains } from '../../core/geometry.js';
import { modalOf } from '../../facts/overlays.js';
import { areNested, type PageNode } from '../../facts/page.js';
import { coversOf } from '../../facts/paint.js';
import { isVisible, paintedPart } from '../../facts/visibility.js';
import { failed, type Measurement, passed } from './reading.js';

/** Layout is fractional, and neighbours that share a border overlap by its width. */
const ROUNDING_PX = 1;
const OBSTACLES = ['hidden', 'not wholly in the window', 'clipped', 'covered'] as const;

function obstacleOf(element: PageNode): (typeof OBSTACLES)[number] | undefined {
  const { box, page } = element;
  if (!box || !isVisible(element)) return 'hidden';
  if (!contains(page.viewport, box, ROUNDING_PX)) return 'not wholly in the window';
  const shown = paintedPart(element);
  if (!shown || !contains(shown, box, ROUNDING_PX)) return 'clipped';
  const modal = modalOf(page);
  const isBehindModal = modal !== undefined && !areNested(element, modal.node);
  const isUnderSomething = coversOf(element).some(({ box: { w, h } }) => Math.min(w, h) > ROUNDING_PX);
  return isBehindModal || isUnderSomething ? 'covered' : undefined;
}

/** At least `min` of the elements show whole in the window as it stands. */
export function measureInView(elements: readonly PageNode[], selector: string, min: number): Measurement {
  const obstacles = elements.map(obstacleOf);
  const countOf = (kind?: string) => obstacles.filter((obstacle) => obstacle === kind).length;
  const others = OBSTACLES.filter(countOf).map((kind) => `${countOf(kind)} ${kind}`);
  const count = `Fully in view: ${countOf(undefined)} of the ${elements.length} that match ${selector}`;
  const summary = `${count}${others.length > 0 ? ` (${others.join(', ')})` : ''}; the least is ${min}.`;
  return countOf(undefined) >= min ? passed(summary) : failed(summary);
}
