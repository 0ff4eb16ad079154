/** A font that really drew some of an element's own text. */
export interface UsedFont {
  family: string;
  isWebFont: boolean;
  glyphs: number;
}

export interface FontExchanges {
  fonts: { params: { node: number }; answer: UsedFont[] };
}
