// Agents that run one conversation with the tools below. What a tool does goes into the input's ledger.
import { appendFileSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { openai } from '@ai-sdk/openai';
import * as agents from '@openai/agents';
import * as ai from 'ai';
import * as forAi from 'godmode/ai';
import * as forAgents from 'godmode/openai-agents';
import { FatalError } from 'godmode/sdk';
import { z } from 'zod';

const schema = z.object({ usd: z.number().max(1000) });

function toolsFor({ ledger, customer = '', lost = 1 }, ctx) {
  const mark = (line) => appendFileSync(ledger, `${customer}${line}\n`);
  let meet;
  const met = new Promise((resolve) => (meet = resolve));
  const tools = {
    note: { execute: ({ usd }) => (mark(`note ${usd}`), { noted: usd }) },
    refund: {
      needsApproval: ({ usd }) => usd > 100,
      execute: ({ usd }) => (mark(`refund ${usd}`), `Refunded ${usd}`),
    },
    // These two end only if they run at once, and the first after the second.
    wait: { execute: () => met.then(() => sleep(50, 'waited')) },
    meet: { execute: () => (meet(), 'met') },
    key: { execute: () => (mark(forAi.idempotencyKey()), Promise.reject(new Error('Try again'))) },
    // As a sub-agent whose own tools are not wrapped.
    share: {
      async execute() {
        await tools.ask.execute();
        [1, 2].forEach(() => mark(forAi.idempotencyKey()));
      },
    },
    delegate: { execute: () => withAi({ ledger, prompt: 'Delegated' }, ctx) },
    // Its first answers are lost.
    pay: {
      needsApproval: ({ usd }) => usd > 100,
      execute() {
        mark(`pay ${forAi.idempotencyKey()}`);
        if (readFileSync(ledger, 'utf8').split('pay').length <= lost + 1) throw new Error('No answer');
      },
    },
    cutOff: { execute: ({ usd }) => (mark(`cutOff ${usd}`), process.kill(process.pid, 'SIGKILL')) },
    broken: {
      execute: () => (mark('broken'), Promise.reject(new Error('No postgres://ada:hunter2pw@db/x'))),
    },
    fatal: { execute: () => Promise.reject(new FatalError('The account is closed')) },
    ask: { execute: async () => (await ai.generateText({ model: openai('gpt-4o'), prompt: 'Inside' })).text },
    hang: { execute: async () => void (ctx.task.attempt === 1 && process.kill(process.pid, 'SIGKILL')) },
  };
  const options = {
    refund: { undo: (result) => mark(`undo ${result}`) },
    pay: { undo: (_, { idempotencyKey, stepKey }) => mark(`undo ${stepKey} ${idempotencyKey}`) },
    key: { retry: { attempts: 2, backoff: 0 } },
  };
  return { tools: Object.entries(tools), options };
}

const promptOf = ({ prompt, isDated }) => (isDated ? `${prompt} at ${Date.now()}` : prompt);

async function withAi(input, ctx) {
  const { tools, options } = toolsFor(input, ctx);
  const own = Object.fromEntries(
    tools.map(([name, tool]) => [name, ai.tool({ inputSchema: schema, ...tool })]),
  );
  const request = {
    model: openai('gpt-4o'),
    prompt: promptOf(input),
    tools: forAi.durableTools(ctx, own, options),
    stopWhen: ai.stepCountIs(9),
    timeout: input.timeout,
  };
  if (!input.stream) return (await ai.generateText(request)).text;
  const result = ai.streamText(request);
  for await (const text of result.textStream) ctx.emit(text);
  return result.text;
}

async function withAgents(input, ctx) {
  const { tools, options } = toolsFor(input, ctx);
  const own = tools.map(([name, { execute, needsApproval }]) =>
    agents.tool({
      name,
      description: name,
      parameters: schema,
      execute,
      needsApproval: needsApproval && (async (_, given) => needsApproval(given)),
    }),
  );
  const agent = new agents.Agent({ name: 'Clerk', tools: forAgents.durableTools(ctx, own, options) });
  if (!input.stream) return (await agents.run(agent, promptOf(input))).finalOutput;
  const result = await agents.run(agent, promptOf(input), { stream: true });
  for await (const text of result.toTextStream()) ctx.emit(text);
  await result.completed;
  return result.finalOutput;
}

/** As a program that takes every error for one of the model's. */
const forgiving = (run) => (input, ctx) =>
  input.customers
    ? Promise.all(input.customers.map((customer) => run({ ...input, customer, prompt: customer }, ctx)))
    : run(input, ctx).catch((error) => `Caught: ${error.message}`);

export default [
  { name: 'ai', run: forgiving(withAi) },
  { name: 'openai-agents', run: forgiving(withAgents) },
  {
    name: 'boxed-ai',
    mode: 'dynamic',
    run: async () => (await ai.generateText({ model: openai('gpt-4o'), prompt: 'Boxed' })).text,
  },
];
