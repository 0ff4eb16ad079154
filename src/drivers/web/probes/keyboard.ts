import type { KeyboardExchanges } from '../../../core/probes/keyboard.js';
import type { ProbeFactory } from '../answers/answerer.js';
import { handlersOf } from './keyboard/handlers.js';
import { hover, hoverTriggersOf } from './keyboard/hover.js';
import { ignoredKeys, pressEscape } from './keyboard/trials.js';
import { walkByTab } from './keyboard/walk.js';

export const keyboardAnswerers: ProbeFactory<keyof KeyboardExchanges> = (tab, live, shelf) => {
  const scene = { tab, live, shelf, kept: 0 };
  return {
    tabWalk: () => walkByTab(scene),
    handlers: () => handlersOf(live),
    hoverTriggers: () => hoverTriggersOf(live),
    hover: (params) => hover(scene, params),
    ignoredKeys: (params) => ignoredKeys(scene, params),
    escape: (params) => pressEscape(scene, params),
  };
};
