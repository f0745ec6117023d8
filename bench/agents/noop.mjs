import { handle, handleInSteps, SLOTS } from '../task.mjs';

const input = {
  type: 'object',
  required: ['number', 'text'],
  properties: { number: { type: 'integer' }, text: { type: 'string' } },
};

export default [
  {
    name: 'noop',
    concurrency: SLOTS,
    input,
    run: (task, ctx) => handleInSteps(task, ctx.step),
  },
  { name: 'noop-dynamic', mode: 'dynamic', input, run: handle },
];
