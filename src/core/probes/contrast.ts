/** The computed style of a field's `::placeholder`. */
export interface PlaceholderStyle {
  color: string;
  opacity: number;
}

export interface ContrastExchanges {
  /** `null` when the field shows no placeholder. */
  placeholder: { params: { node: number }; answer: PlaceholderStyle };
}
