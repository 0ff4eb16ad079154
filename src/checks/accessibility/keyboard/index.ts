import type { Check } from '../../check.js';
import { changeSideEffect } from './change-side-effect.js';
import { dialogEscape } from './dialog-escape.js';
import { focusInvisible } from './focus-invisible.js';
import { focusObscured } from './focus-obscured.js';
import { focusOffScreen } from './focus-off-screen.js';
import { focusOrder } from './focus-order.js';
import { focusSideEffect } from './focus-side-effect.js';
import { hoverOnlyContent } from './hover-only-content.js';
import { idleTabStop } from './idle-tab-stop.js';
import { keyIgnored } from './key-ignored.js';
import { keyboardTrap } from './keyboard-trap.js';
import { mouseOnlyControl } from './mouse-only-control.js';

/** The last two press keys that act, at the end of a journey, so nothing may follow them. */
export const KEYBOARD_CHECKS: Check[] = [
  mouseOnlyControl,
  changeSideEffect,
  idleTabStop,
  focusInvisible,
  focusOffScreen,
  focusObscured,
  focusOrder,
  focusSideEffect,
  keyboardTrap,
  hoverOnlyContent,
  dialogEscape,
  keyIgnored,
];
