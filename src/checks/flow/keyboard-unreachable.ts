import { withCandidates } from '../../core/walk.js';
import { defineCheck, fail, INAPPLICABLE } from '../check.js';
import { stoppedAt } from './stopped.js';

export const keyboardUnreachable = defineCheck({
  id: 'keyboard-unreachable',
  title: 'A control works only with a mouse or a finger',
  category: 'accessibility',
  severity: 'high',
  wcag: ['2.1.1'],
  why: 'People who use a keyboard, a switch or a screen reader cannot finish the task.',
  fix: 'Use a native button, link or field, or give the control a tabindex of 0, a role and a key handler.',
  needs: ['before', 'history'],

  *run({ before, history, step }) {
    const failure = step.play?.failure;
    if (failure?.kind !== 'keyboard-unreachable') return yield INAPPLICABLE;
    yield fail(stoppedAt(before, history, step), { summary: withCandidates(failure).reason });
  },
});
