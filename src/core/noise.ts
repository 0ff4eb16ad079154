/** How small a difference from the baseline may be and still count. `low` lets the most through. */
export const NOISE_FLOORS = ['low', 'medium', 'high'] as const;
export type NoiseFloor = (typeof NOISE_FLOORS)[number];
