import type { Check } from '../check.js';

export const STATE_CHECKS: Check[] = [];
