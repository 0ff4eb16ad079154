import type { Size } from '../../core/geometry.js';

export interface MeasuredElement {
  selector: string;
  /** Selectors of the iframes around the element, outermost first. Absent in the top document. */
  frames?: string[];
  /** The border box, in CSS pixels from the page's origin. */
  box: { x: number; y: number; width: number; height: number };
  styles: Record<string, string>;
}

export interface ComputedStyles {
  url: string;
  viewport: Size;
  elements: MeasuredElement[];
}
