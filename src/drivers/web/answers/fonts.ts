import type { FontExchanges } from '../../../core/fonts.js';
import type { AnswererFactory } from './answerer.js';

export const fontAnswerers: AnswererFactory<keyof FontExchanges> = () => ({ fonts: async () => undefined });
