/** A font that really drew some of an element's own text. */
export interface UsedFont {
  family: string;
  isWebFont: boolean;
  glyphs: number;
}

/** A web font that the page tried to load. */
export interface WebFace {
  family: string;
  /** Equal for faces that stand in for each other: the same family, weight, style and range of characters. */
  key: string;
  status: 'loading' | 'loaded' | 'error';
  /** Absent when the rule cannot be read, as in a style sheet of another origin. */
  urls?: string[];
}

export interface FontExchanges {
  /** Of a text node or a pseudo-element, the font with most glyphs first. */
  fonts: { params: { node: number }; answer: UsedFont[] };
  /** Of the document that holds the node. */
  faces: { params: { node: number }; answer: WebFace[] };
  /** Those of the characters that neither the node's fonts nor any fallback can draw. */
  glyphs: { params: { node: number; characters: string[] }; answer: string[] };
}

/** The names in a `font-family` value, without their quotes. */
export const familiesIn = (stack: string): string[] =>
  (stack.match(/"[^"]*"|[^,\s][^,]*/g) ?? []).map((name) => name.trim().replace(/^"|"$/g, ''));
