import { defineCheck } from '../../check.js';
import { breakagesUnder } from './strain.js';

export const noReflow = defineCheck({
  id: 'no-reflow',
  title: 'Content does not fit a window of 320 px',
  category: 'accessibility',
  severity: 'medium',
  wcag: ['1.4.10'],
  why: 'That is what 400% zoom leaves of a desktop window. People then scroll sideways for each line, or lose text.',
  fix: 'Replace fixed widths with `max-width`, and let rows and long words wrap.',
  needs: ['page'],
  probes: true,

  run: (input) => breakagesUnder('reflow', input.ask('resized', {})?.reflow, input),
});
