import { defineCheck } from '../../check.js';
import { breakagesUnder } from './strain.js';

export const zoomLoss = defineCheck({
  id: 'zoom-loss',
  title: 'Text is cut off or overlaps at 200% zoom',
  category: 'accessibility',
  severity: 'medium',
  wcag: ['1.4.4'],
  why: 'People who zoom in to read lose part of the text.',
  fix: 'Let the box grow with its text, or scroll, in a window of 640 by 512 px.',
  needs: ['page'],
  probes: true,

  run: (input) => breakagesUnder('zoom', input.ask('resized', {})?.zoom, input),
});
