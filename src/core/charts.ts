export interface ChartExchanges {
  /** What the live chart object behind a canvas says that it drew. */
  chart: { params: { node: number }; answer: { library: string } };
}
