export * from './chart.js';
export type { ChartSpec, Series } from './plot-options.js';
