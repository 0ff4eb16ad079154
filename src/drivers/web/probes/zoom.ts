import type { ZoomExchanges } from '../../../core/probes/zoom.js';
import type { ProbeFactory } from '../answers/answerer.js';

export const zoomAnswerers: ProbeFactory<keyof ZoomExchanges> = () => ({});
