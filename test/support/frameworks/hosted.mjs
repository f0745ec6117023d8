// The programs, which know nothing of God Mode, in persistent agents.
import { durableTools as forAi } from 'godmode/ai';
import { durableTools as forAgents } from 'godmode/openai-agents';
import * as ai from './programs/ai.mjs';
import * as anthropic from './programs/anthropic.mjs';
import * as langchain from './programs/langchain.mjs';
import * as agents from './programs/openai-agents.mjs';
import * as openai from './programs/openai.mjs';

const programs = { ai, 'openai-agents': agents, langchain, openai, anthropic };

export default [
  ...Object.entries(programs).map(([name, { answer }]) => ({
    name: `hosted-${name}`,
    run: (input) => answer(input),
  })),
  { name: 'durable-ai', run: (input, ctx) => ai.answer(input, (tools) => forAi(ctx, tools)) },
  {
    name: 'durable-openai-agents',
    run: (input, ctx) => agents.answer(input, (tools) => forAgents(ctx, tools)),
  },
];
