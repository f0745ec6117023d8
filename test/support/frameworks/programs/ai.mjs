import { openai } from '@ai-sdk/openai';
import { stepCountIs, streamText, tool } from 'ai';
import { z } from 'zod';
import { lookUp, refund } from './shop.mjs';

const inputSchema = z.object({ order: z.number() });

export async function answer({ prompt, ledger }, wrap = (tools) => tools) {
  const tools = {
    look_up: tool({ inputSchema, execute: lookUp }),
    refund: tool({ inputSchema, execute: (input) => refund(input, ledger) }),
  };
  return streamText({ model: openai('gpt-4o'), prompt, tools: wrap(tools), stopWhen: stepCountIs(50) }).text;
}
