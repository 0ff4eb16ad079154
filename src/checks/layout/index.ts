import type { Check } from '../check.js';

export const LAYOUT_CHECKS: Check[] = [];
