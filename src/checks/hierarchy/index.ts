import type { Check } from '../check.js';

export const HIERARCHY_CHECKS: Check[] = [];
