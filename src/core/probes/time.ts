export type TimeExchanges = Record<never, never>;
