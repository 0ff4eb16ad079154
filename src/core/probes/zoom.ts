export type ZoomExchanges = Record<never, never>;
