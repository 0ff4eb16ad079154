/** The measures of an SVG line as it is shown. */
export function measureTrace(path: Element): { points: number; lengthPx: number; widthPx: number } | null {
  const matrix = path instanceof SVGGeometryElement && path.getScreenCTM();
  if (!matrix) return null;
  const scale = Math.sqrt(Math.abs(matrix.a * matrix.d - matrix.b * matrix.c));
  const { strokeWidth, vectorEffect } = getComputedStyle(path);
  const outline = path.getAttribute('d') ?? path.getAttribute('points') ?? '';
  const numbersPerPoint = /c/i.test(outline) ? 6 : 2;
  return {
    points: Math.round((outline.match(/\d*\.?\d+(e-?\d+)?/g)?.length ?? 0) / numbersPerPoint),
    lengthPx: path.getTotalLength() * scale,
    widthPx: (Number.parseFloat(strokeWidth) || 0) * (vectorEffect === 'none' ? scale : 1),
  };
}
