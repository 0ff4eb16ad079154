import { z } from 'zod';
import type { Size } from '../../core/geometry.js';
import { parseJson } from '../../io/json.js';
import { readText } from '../../io/read.js';

const measuredElementSchema = z.object({
  selector: z.string(),
  /** Selectors of the iframes around the element, outermost first. Absent in the top document. */
  frames: z.array(z.string()).optional(),
  /** The border box, in CSS pixels from the page's origin. */
  box: z.object({ x: z.number(), y: z.number(), width: z.number(), height: z.number() }),
  styles: z.record(z.string(), z.string()),
});
export type MeasuredElement = z.infer<typeof measuredElementSchema>;

export interface ComputedStyles {
  url: string;
  viewport: Size;
  elements: MeasuredElement[];
}

/**
 * Reads any tool's computed-styles.json. `json` is all that it holds; `elements` is there when it has our
 * shape. Tools that print the result of a page expression encode it twice.
 */
export async function readComputedStyles(
  path: string,
): Promise<{ json: unknown; elements?: MeasuredElement[] }> {
  const outer = parseJson(await readText(path), path);
  const json = typeof outer === 'string' && /^\s*[{[]/.test(outer) ? parseJson(outer, path) : outer;
  const ours = z.object({ elements: z.array(measuredElementSchema) }).safeParse(json);
  return { json, ...ours.data };
}
