import { createAgent, tool } from 'langchain';
import { z } from 'zod';
import { lookUp, refund } from './shop.mjs';

const schema = z.object({ order: z.number() });

export async function answer({ prompt, ledger }) {
  const tools = [
    tool(lookUp, { name: 'look_up', schema }),
    tool((input) => refund(input, ledger), { name: 'refund', schema }),
  ];
  const agent = createAgent({ model: 'openai:gpt-4o', tools });
  const { messages } = await agent.invoke(
    { messages: [{ role: 'user', content: prompt }] },
    { recursionLimit: 100 },
  );
  return messages.at(-1).text;
}
