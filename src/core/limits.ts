/** Inputs above the first three are refused. Pages above the others are audited up to the limit. */
export const LIMITS = {
  inputBytes: 64 * 1024 * 1024,
  nestingLevels: 200,
  imagePixels: 100_000_000,
  pageNodes: 200_000,
  pageHeightPx: 100_000,
} as const;
