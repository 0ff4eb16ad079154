import { axeViolations } from './accessibility/axe-violations.js';
import type { Check } from './check.js';
import { consoleErrors } from './console/console-errors.js';
import { brokenImage } from './imagery/broken-image.js';
import { clippedText } from './typography/clipped-text.js';
import { sidewaysScroll } from './viewport/sideways-scroll.js';

export const CHECKS: Check[] = [clippedText, brokenImage, sidewaysScroll, axeViolations, consoleErrors];
