import type { Check } from '../check.js';
import { actionBelowFold } from './action-below-fold.js';
import { boxCollision } from './box-collision.js';
import { escapesContainer } from './escapes-container.js';
import { fleetingLayout } from './fleeting-layout.js';
import { loneWrap } from './lone-wrap.js';
import { navNotCollapsed } from './nav-not-collapsed.js';
import { offScreen } from './off-screen.js';
import { sidewaysScroll } from './sideways-scroll.js';

export const VIEWPORT_CHECKS: Check[] = [
  sidewaysScroll,
  offScreen,
  escapesContainer,
  actionBelowFold,
  navNotCollapsed,
  boxCollision,
  loneWrap,
  fleetingLayout,
];
