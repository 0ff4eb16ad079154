export type MeaningExchanges = Record<never, never>;
