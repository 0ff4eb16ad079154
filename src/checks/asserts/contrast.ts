import { toHex } from '../../core/colour.js';
import { quote } from '../../core/text.js';
import { linesOf, roundRatio, STRICT, sampleOf } from '../../facts/contrast.js';
import { nearest } from '../../facts/dom.js';
import type { Page, PageNode } from '../../facts/page.js';
import type { Ask } from '../check.js';
import { failed, type Measurement, passed, unmeasured } from './reading.js';

/** Every line of text in the elements has a WCAG contrast ratio of at least `min`. */
export function measureContrast(
  page: Page,
  elements: readonly PageNode[],
  selector: string,
  min: number,
  ask: Ask,
): Measurement {
  const owners = new Set(elements);
  const ownerAround = nearest((node) => owners.has(node));
  const samples = page.nodes
    .filter(ownerAround)
    .flatMap(linesOf)
    .map((line) => sampleOf(line, (box) => ask('pixels', { box }), STRICT));
  const [worst] = samples.filter((sample) => 'ratio' in sample).sort((a, b) => a.ratio - b.ratio);
  const open = samples.find((sample) => 'doubt' in sample);

  if (open && !(worst && worst.ratio < min)) {
    return unmeasured(
      `The contrast of ${quote(open.line.text)} in ${selector} cannot be measured: ${open.doubt}.`,
    );
  }
  if (!worst) return failed(`${selector} shows no text.`);
  const { ratio, ink, backdrop, source, line } = worst;
  const lowest = `The lowest contrast in ${selector} is ${roundRatio(ratio)}:1`;
  const summary = `${lowest} (${quote(line.text)}, ${toHex(ink)} on ${toHex(backdrop)}, from ${source}); the least is ${min}:1.`;
  return ratio >= min ? passed(summary) : failed(summary);
}
