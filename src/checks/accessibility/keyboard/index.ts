import type { Check } from '../../check.js';

export const KEYBOARD_CHECKS: Check[] = [];
