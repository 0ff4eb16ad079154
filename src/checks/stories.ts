import type { Step } from '../core/run.js';
import type { Policy } from '../core/settings.js';
import { storyIdOf } from '../core/story.js';

/** What a lone component cannot be blamed for. */
export const PAGE_LEVEL_RULES = [
  // The document around a story is Storybook's.
  'axe-bypass',
  'axe-document-title',
  'axe-html-has-lang',
  'axe-landmark-one-main',
  'axe-meta-viewport',
  'axe-meta-viewport-large',
  'axe-page-has-heading-one',
  'axe-region',
  'meaningless-title',
  'wrong-direction',
  'wrong-language',
  // A story shows one state on purpose, and is not laid out as a page.
  'action-below-fold',
  'blank-page',
  'lingering-spinner',
];

const OFF = Object.fromEntries(PAGE_LEVEL_RULES.map((id) => [id, 'off' as const]));

/** Naming a rule in `checks` brings it back for stories too. */
export const policyFor = ({ url }: Step, policy: Policy): Policy =>
  storyIdOf(url) ? { ...policy, checks: { ...OFF, ...policy.checks } } : policy;
