import type { ChartExchanges } from '../../../core/charts.js';
import type { AnswererFactory } from './answerer.js';

export const chartAnswerers: AnswererFactory<keyof ChartExchanges> = () => ({ chart: async () => undefined });
