export type KeyboardExchanges = Record<never, never>;
