import type { Check } from '../check.js';
import { sidewaysScroll } from './sideways-scroll.js';

export const VIEWPORT_CHECKS: Check[] = [sidewaysScroll];
