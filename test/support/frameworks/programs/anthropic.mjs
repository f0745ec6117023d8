import Anthropic from '@anthropic-ai/sdk';
import { betaTool } from '@anthropic-ai/sdk/helpers/beta/json-schema';
import { lookUp, ORDER, refund } from './shop.mjs';

const client = new Anthropic();

export async function answer({ prompt, ledger }) {
  const tools = [
    betaTool({ name: 'look_up', description: 'Finds an order', inputSchema: ORDER, run: lookUp }),
    betaTool({
      name: 'refund',
      description: 'Refunds one',
      inputSchema: ORDER,
      run: (input) => refund(input, ledger),
    }),
  ];
  const messages = [{ role: 'user', content: prompt }];
  const { content } = await client.beta.messages.toolRunner({
    model: 'claude-opus-5',
    max_tokens: 300,
    messages,
    tools,
  });
  return content[0].text;
}
