import type { Check } from '../check.js';
import { brokenImage } from './broken-image.js';

export const IMAGERY_CHECKS: Check[] = [brokenImage];
