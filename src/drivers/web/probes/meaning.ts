import type { MeaningExchanges } from '../../../core/probes/meaning.js';
import type { ProbeFactory } from '../answers/answerer.js';

export const meaningAnswerers: ProbeFactory<keyof MeaningExchanges> = () => ({});
