import type { Check } from '../check.js';

export const CHARTS_CHECKS: Check[] = [];
