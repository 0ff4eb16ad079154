import type { KeyboardExchanges } from '../../../core/probes/keyboard.js';
import type { ProbeFactory } from '../answers/answerer.js';

export const keyboardAnswerers: ProbeFactory<keyof KeyboardExchanges> = () => ({});
