// Never run, only type-checked. A `@ts-expect-error` with no error below it is an error itself.
import { agentRef, type Client, type InputOf, type OutputOf, type Task } from 'godmode/client';
import {
  type AgentDefinition,
  type ChildResult,
  type ChildState,
  type Context,
  createWorker,
  defineAgent,
} from 'godmode/sdk';
import { tryAgent } from 'godmode/testing';
import { z } from 'zod';
import { length, order, quote } from './agents.js';

declare const ctx: Context;
declare const client: Client;
type IsSame<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
declare function is<Expected>(): <Actual>(
  value: Actual,
  ...proof: IsSame<Actual, Expected> extends true ? [] : [never]
) => void;

type Quote = { total: number; tags: string[]; at: string };
const ref = agentRef<typeof quote>('quote');

// An input is what the schema takes, and an output is what it gives, after JSON.
is<Quote>()(await ctx.call('a', quote, { sku: 'a', tags: 'x,y' }, { priority: 1 }));
is<Quote>()(await client.run(ref, { sku: 'a' }, { idempotencyKey: 'k', labels: {} }));
is<Task<Quote>>()(await client.submit(quote, { sku: 'a' }));
is<ChildResult<Quote>[]>()(await ctx.map('a', ref, [{ sku: 'a' }], { concurrency: 2, timeout: '1m' }));
is<ChildState[]>()(await ctx.map('a', ref, [{ sku: 'a' }], { outputs: false }));
is<string>()(await ctx.detach('a', quote, { sku: 'a' }));
is<number>()(await client.run(length, 'text'));
is<(number | null)[]>()((await client.run(order, ['a'])).totals);

// @ts-expect-error A wrong name
agentRef<typeof quote>('qoute');
// @ts-expect-error Another agent's input
await ctx.call('a', length, { sku: 'a' });
// @ts-expect-error No agent, though it has a name
await ctx.call('a', function quote() {}, {});
// @ts-expect-error A reference with no type
await ctx.call('a', agentRef('quote'), {});
// @ts-expect-error A missing field, in an input that could pass for options
await client.run(quote, {});
// @ts-expect-error No input, with an agent that could pass for a request
await ctx.call('a', quote);
// @ts-expect-error An unknown field
await client.submit(ref, { sku: 'a', cuont: 2 });
// @ts-expect-error The parsed type in place of the given one
await ctx.detach('a', quote, { sku: 'a', tags: ['x'] });
// @ts-expect-error One wrong item
await ctx.map('a', quote, [{ sku: 'a' }, { sku: 1 }]);
// @ts-expect-error Another agent in the options
await ctx.call('a', quote, { sku: 'a' }, { agent: 'length' });
// @ts-expect-error A Date arrives as a string
export const wrong: { at: Date } = await client.run(quote, { sku: 'a' });

const remind = defineAgent({ name: 'remind', run: (input: { at?: Date }) => console.log(input.at) });
is<null>()(await client.run(remind, {}));
// @ts-expect-error The handler would get a string
await client.run(remind, { at: new Date() });

class Money {
  cents = 1;
  format() {}
}
const plain = {
  name: 'plain',
  run: async (n: number) => ({ pair: [n, new URL('a:')] as const, money: new Money() }),
};
const output: OutputOf<typeof plain> = await client.run(plain, 1 satisfies InputOf<typeof plain>);
is<readonly [number, string]>()(output.pair);
is<{ cents: number }>()(output.money);

const recursive = defineAgent({ name: 'recursive', input: z.json(), run: (input) => ({ input }) });
(await client.run(recursive, { a: [1, { b: null }] })).input satisfies z.infer<ReturnType<typeof z.json>>;

const described = defineAgent<{ id: number }, string>({
  name: 'described',
  input: { type: 'object' },
  run: () => '',
});
is<string>()(await client.run(described, { id: 1 }));
// @ts-expect-error With a JSON Schema, the handler's type counts
await client.run(described, { id: '1' });

// The untyped forms, and definitions where they were taken before.
is<number>()(await ctx.call<number>('a', { agent: 'any', input: 1 }));
is<unknown>()(await client.run({ needs: ['any'] }, { retryFor: 0 }));
is<ChildResult<number>[]>()(await ctx.map<number>('a', [{ agent: 'any' }], { concurrency: 1 }));
export const annotated: AgentDefinition<string, string> = length;
await createWorker({ agents: [quote, length, order, plain] });
await tryAgent(quote, { input: { sku: 'a' } });

// A successor's input is what the agent's schema takes, and continuing adds nothing to the output's type.
const rest = (context: Context) => context.sleep('rest', '1m');
const monitor = defineAgent({
  name: 'monitor',
  input: z.object({ round: z.number().default(0) }),
  async run({ round }, context) {
    await rest(context);
    // @ts-expect-error A wrong input
    if (round < 0) return context.continueWith({ round: 'first' });
    return round < 9 ? context.continueWith({}) : { rounds: round };
  },
});
is<{ rounds: number }>()(await client.run(monitor, {}));
await createWorker({ agents: [monitor] });
await tryAgent(monitor);
