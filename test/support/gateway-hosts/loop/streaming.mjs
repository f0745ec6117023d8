// An AI SDK loop that logs its text as it comes, so that a test knows when a stream has begun.
import { openai } from '@ai-sdk/openai';
import { stepCountIs, streamText, tool } from 'ai';
import { z } from 'zod';
import { lookUp, refund } from '../../frameworks/programs/shop.mjs';

const inputSchema = z.object({ order: z.number() });

export default {
  name: 'streaming',
  async run({ prompt, ledger }, ctx) {
    const tools = {
      look_up: tool({ inputSchema, execute: lookUp }),
      refund: tool({ inputSchema, execute: (input) => refund(input, ledger) }),
    };
    const result = streamText({ model: openai('gpt-4o'), prompt, tools, stopWhen: stepCountIs(5) });
    for await (const part of result.fullStream) {
      if (part.type === 'error') throw part.error;
      if (part.type === 'text-delta') ctx.log(part.text);
    }
    return result.text;
  },
};
