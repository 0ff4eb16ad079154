import type { ContrastExchanges } from '../../../core/probes/contrast.js';
import type { ProbeFactory } from '../answers/answerer.js';

export const contrastAnswerers: ProbeFactory<keyof ContrastExchanges> = () => ({});
