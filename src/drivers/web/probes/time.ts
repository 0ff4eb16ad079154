import type { TimeExchanges } from '../../../core/probes/time.js';
import type { ProbeFactory } from '../answers/answerer.js';

export const timeAnswerers: ProbeFactory<keyof TimeExchanges> = () => ({});
