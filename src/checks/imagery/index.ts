import type { Check } from '../check.js';
import { brokenBackground } from './broken-background.js';
import { brokenImage } from './broken-image.js';
import { distortedImage } from './distorted-image.js';
import { missingThumbnail } from './missing-thumbnail.js';
import { upscaledImage } from './upscaled-image.js';

export const IMAGERY_CHECKS: Check[] = [
  brokenImage,
  brokenBackground,
  missingThumbnail,
  distortedImage,
  upscaledImage,
];
