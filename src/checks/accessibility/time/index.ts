import type { Check } from '../../check.js';

export const TIME_CHECKS: Check[] = [];
