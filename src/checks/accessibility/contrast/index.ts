import type { Check } from '../../check.js';

export const CONTRAST_CHECKS: Check[] = [];
