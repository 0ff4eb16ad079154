import type { Check } from '../check.js';
import { axeViolations } from './axe-violations.js';
import { CONTRAST_CHECKS } from './contrast/index.js';
import { KEYBOARD_CHECKS } from './keyboard/index.js';
import { MEANING_CHECKS } from './meaning/index.js';
import { TIME_CHECKS } from './time/index.js';
import { ZOOM_CHECKS } from './zoom/index.js';

/** Probes run in this order: those that disturb the page least come first. */
export const ACCESSIBILITY_CHECKS: Check[] = [
  axeViolations,
  ...MEANING_CHECKS,
  ...CONTRAST_CHECKS,
  ...TIME_CHECKS,
  ...ZOOM_CHECKS,
  ...KEYBOARD_CHECKS,
];
