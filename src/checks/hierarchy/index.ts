import type { Check } from '../check.js';
import { buriedWarning } from './buried-warning.js';
import { competingPrimaries } from './competing-primaries.js';
import { destructiveAsPrimary } from './destructive-as-primary.js';
import { weakPrimaryAction } from './weak-primary-action.js';

export const HIERARCHY_CHECKS: Check[] = [
  buriedWarning,
  competingPrimaries,
  destructiveAsPrimary,
  weakPrimaryAction,
];
