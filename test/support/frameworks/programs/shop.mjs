// What the tools of every program do. Each refund leaves a line in the ledger, if the program can reach one.
import { appendFileSync } from 'node:fs';

export const lookUp = ({ order }) => `Order ${order} cost $9.`;

export function refund({ order }, ledger) {
  if (ledger) appendFileSync(ledger, `refund ${order}\n`);
  return `Order ${order} is refunded.`;
}

export const ORDER = { type: 'object', properties: { order: { type: 'number' } }, required: ['order'] };
