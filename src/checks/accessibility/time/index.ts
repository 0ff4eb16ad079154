import type { Check } from '../../check.js';
import { endlessMotion } from './endless-motion.js';
import { flashing } from './flashing.js';
import { unreducedMotion } from './unreduced-motion.js';
import { vanishingMessage } from './vanishing-message.js';

export const TIME_CHECKS: Check[] = [vanishingMessage, endlessMotion, unreducedMotion, flashing];
