import type { PlaceholderStyle } from '../../../../core/probes/contrast.js';

export function placeholderStyle(field: Element): PlaceholderStyle | null {
  const { webkitTextFillColor: color, opacity, visibility } = getComputedStyle(field, '::placeholder');
  const isShown = field.matches(':placeholder-shown') && visibility === 'visible';
  return isShown ? { color, opacity: Number(opacity) } : null;
}
