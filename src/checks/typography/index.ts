import type { Check } from '../check.js';
import { clippedText } from './clipped-text.js';

export const TYPOGRAPHY_CHECKS: Check[] = [clippedText];
