import type { Check } from '../check.js';
import { clippedContent } from './clipped-content.js';
import { clippedPopup } from './clipped-popup.js';
import { coveredContent } from './covered-content.js';
import { coveredControl } from './covered-control.js';
import { dialogBehindPage } from './dialog-behind-page.js';
import { fixedBarCovers } from './fixed-bar-covers.js';
import { textOverlap } from './text-overlap.js';

export const LAYOUT_CHECKS: Check[] = [
  textOverlap,
  coveredControl,
  coveredContent,
  clippedContent,
  clippedPopup,
  dialogBehindPage,
  fixedBarCovers,
];
