import { defineCheck } from '../../check.js';
import { breakagesUnder } from './strain.js';

export const spacingLoss = defineCheck({
  id: 'spacing-loss',
  title: 'Text is cut off or overlaps when it is spaced more widely',
  category: 'accessibility',
  severity: 'medium',
  wcag: ['1.4.12'],
  why: 'People with dyslexia or low vision set wider spacing, and then lose part of the text.',
  fix: 'Use `min-height` and `min-width` in place of fixed sizes, and let the text wrap.',
  needs: ['page'],
  probes: true,

  run: (input) => breakagesUnder('spacing', input.ask('restyled', { strain: 'spacing' }), input),
});
