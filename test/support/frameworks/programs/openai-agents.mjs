import { Agent, run, tool } from '@openai/agents';
import { z } from 'zod';
import { lookUp, refund } from './shop.mjs';

const parameters = z.object({ order: z.number() });

export async function answer({ prompt, ledger }, wrap = (tools) => tools) {
  const tools = [
    tool({ name: 'look_up', description: 'Finds an order', parameters, execute: lookUp }),
    tool({
      name: 'refund',
      description: 'Refunds one',
      parameters,
      execute: (input) => refund(input, ledger),
    }),
  ];
  const agent = new Agent({ name: 'Clerk', instructions: 'Help.', tools: wrap(tools) });
  return (await run(agent, prompt, { maxTurns: 50 })).finalOutput;
}
