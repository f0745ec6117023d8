import { join } from 'node:path';
import { Declarations } from '../compatibility/types/program.js';

const PROGRAM = `
  import { createReadStream } from 'node:fs';
  import { type Context, defineAgent, type Recorded, type Unrecorded } from 'godmode/sdk';
  import { z } from 'zod';

  type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
  declare function is<Expected>(): <Given>(given: Given, ...same: Same<Given, Expected> extends true ? [] : [never]) => void;
  declare const ctx: Context;
  declare function make<Value>(): Promise<Value>;

  interface Tree { at: Date; tags?: Set<string>; pair: readonly [bigint, Buffer]; children: Tree[] }
  type Json = string | number | null | Json[] | { [key: string]: Json };
  const schema = z.object({ id: z.string().brand('id'), rows: z.record(z.string(), z.unknown()) });
  class Order { #key = 1; id = 1; pay() {} }
  class Declined extends Error { constructor(readonly id: string) { super(); } }

  export const once = <Value>(work: () => Promise<Value>): Promise<Value> => ctx.step('a', work);
  export const keyed = <Value extends { id: string }>(value: Value): Promise<{ key: string; value: Value }> =>
    ctx.step('a', ({ idempotencyKey }) => ({ key: idempotencyKey, value }));
  export const agent = defineAgent({ name: 'a', errors: [Declined, TypeError], run: () => ctx.step('a', () => 1) });

  is<Tree>()(await ctx.step('a', make<Tree>));
  is<Json>()(await ctx.step('a', make<Json>));
  is<Declined>()(await ctx.step('a', make<Declined>));
  is<z.output<typeof schema>>()(await ctx.step('a', () => schema.parse({})));
  is<unknown>()(await ctx.step('a', make<unknown>));
  is<any>()(await ctx.step('a', make<any>));
  is<void>()(await ctx.step('a', () => {}));
  is<string | undefined>()(await ctx.step<string | undefined>('a', ({ idempotencyKey }) => idempotencyKey));
  is<Map<string, Date[]>>()(await ctx.step('a', make<Map<string, Date[]>>));

  is<Unrecorded>()(await ctx.step('a', () => fetch('')));
  is<Unrecorded>()(await ctx.step('a', async ({ idempotencyKey }) => fetch(idempotencyKey)));
  is<Unrecorded>()(await ctx.step('a', () => createReadStream('')));
  is<Unrecorded[]>()(await ctx.step('a', () => [make<number>()]));
  is<Unrecorded>()(await ctx.step('a', () => new WeakMap<object, number>()));
  is<{ id: number; later: Unrecorded }>()(await ctx.step('a', () => ({ id: 1, later: make<number>() })));
  is<{ id: number; pay: Unrecorded }>()(await ctx.step('a', () => new Order()));
  is<{ price: string }>()(await ctx.step('a', make<{ price: { plus(): void; toJSON(): string } }>));
  is<Map<string, Unrecorded>>()(await make<Recorded<Map<string, symbol>>>());
  // @ts-expect-error
  (await ctx.step('a', () => fetch(''))).status;
`;

test("a step's type is its value's, but for what cannot be recorded", () => {
  const file = join(__dirname, 'program.ts');
  expect(() => new Declarations([], { [file]: PROGRAM }).assertCompiles(file)).not.toThrow();
});
