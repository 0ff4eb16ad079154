import type { Check } from '../../check.js';

export const ZOOM_CHECKS: Check[] = [];
