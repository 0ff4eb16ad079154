// The style sheets of a page, as far as scripts may read them.

export const sheetsOf = (root: Document | ShadowRoot): CSSStyleSheet[] => [
  ...root.styleSheets,
  ...root.adoptedStyleSheets,
];

/** Undefined for a sheet of another origin, which cannot be read without fetching it again. */
export function rulesIn(holder: CSSStyleSheet | CSSGroupingRule | CSSStyleRule): CSSRuleList | undefined {
  try {
    return holder.cssRules;
  } catch {
    return undefined;
  }
}
