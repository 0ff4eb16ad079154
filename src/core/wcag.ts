// The levels of WCAG 2.2's success criteria.

const LEVEL_AAA = new Set(
  `1.2.6 1.2.7 1.2.8 1.2.9 1.3.6 1.4.6 1.4.7 1.4.8 1.4.9 2.1.3 2.2.3 2.2.4 2.2.5 2.2.6 2.3.2 2.3.3 2.4.8 2.4.9
   2.4.10 2.4.12 2.4.13 2.5.5 2.5.6 3.1.3 3.1.4 3.1.5 3.1.6 3.2.5 3.3.5 3.3.6 3.3.9`.split(/\s+/),
);

/** An accessibility rule, or a finding of one, that is only good practice or level AAA. */
export const isBeyondAa = ({ category, wcag = [] }: { category?: string; wcag?: string[] }): boolean =>
  category === 'accessibility' && wcag.every((criterion) => LEVEL_AAA.has(criterion));
