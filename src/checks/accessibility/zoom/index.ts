import type { Check } from '../../check.js';
import { noReflow } from './no-reflow.js';
import { spacingLoss } from './spacing-loss.js';
import { textSizeLoss } from './text-size-loss.js';
import { zoomLoss } from './zoom-loss.js';

/** Resizing comes last, since scripts react to it. */
export const ZOOM_CHECKS: Check[] = [spacingLoss, textSizeLoss, zoomLoss, noReflow];
