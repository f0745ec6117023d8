import { formatUsd } from '../../ui/index.js';

const exact = new Intl.NumberFormat('en', { style: 'currency', currency: 'USD', minimumFractionDigits: 4 });

/** Single calls cost a cent or so, and could not be told apart if they were rounded to one. */
export const formatCost = (usd: number): string =>
  usd >= 1e-4 && usd < 1 ? exact.format(usd) : formatUsd(usd);
