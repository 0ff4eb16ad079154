import { defineCheck } from '../../check.js';
import { breakagesUnder } from './strain.js';

export const textSizeLoss = defineCheck({
  id: 'text-size-loss',
  title: 'Text is cut off or overlaps when text alone is enlarged',
  category: 'accessibility',
  // Zooming the whole page is another way to read it.
  severity: 'low',
  wcag: ['1.4.4'],
  why: 'People who enlarge text without zooming the page lose part of it.',
  fix: 'Size the box in `em` or `rem`, or let it grow with its text.',
  needs: ['page'],
  probes: true,

  run: (input) => breakagesUnder('text-size', input.ask('restyled', { strain: 'text-size' }), input),
});
