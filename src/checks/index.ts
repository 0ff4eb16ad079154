import { ACCESSIBILITY_CHECKS } from './accessibility/index.js';
import { CHARTS_CHECKS } from './charts/index.js';
import type { Check } from './check.js';
import { consoleErrors } from './console/console-errors.js';
import { FLOW_CHECKS } from './flow/index.js';
import { HIERARCHY_CHECKS } from './hierarchy/index.js';
import { IMAGERY_CHECKS } from './imagery/index.js';
import { LAYOUT_CHECKS } from './layout/index.js';
import { STATE_CHECKS } from './state/index.js';
import { TYPOGRAPHY_CHECKS } from './typography/index.js';
import { VIEWPORT_CHECKS } from './viewport/index.js';

export const CHECKS: Check[] = [
  ...LAYOUT_CHECKS,
  ...TYPOGRAPHY_CHECKS,
  ...IMAGERY_CHECKS,
  ...STATE_CHECKS,
  ...HIERARCHY_CHECKS,
  ...CHARTS_CHECKS,
  ...VIEWPORT_CHECKS,
  ...FLOW_CHECKS,
  ...ACCESSIBILITY_CHECKS,
  consoleErrors,
];
