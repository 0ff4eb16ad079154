import type { Check } from '../../check.js';

export const MEANING_CHECKS: Check[] = [];
