import type { CauseExchanges } from '../../../core/cause.js';
import type { AnswererFactory } from './answerer.js';

export const causeAnswerers: AnswererFactory<keyof CauseExchanges> = () => ({
  declaration: async () => undefined,
});
