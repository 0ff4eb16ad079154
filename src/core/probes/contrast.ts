export type ContrastExchanges = Record<never, never>;
