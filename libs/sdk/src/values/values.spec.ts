import { Readable } from 'node:stream';
import { inspect } from 'node:util';
import fc from 'fast-check';
import { tryAgent } from 'godmode/testing';
import { StepCodec } from '../journal/step-codec.js';

const codec = new StepCodec();
const decode = (result) => codec.decodeValue({ name: 'load', result });
const roundTrip = (value) => decode(codec.encodeValue('load', value));

class Order {
  lines = [{ at: new Date(0) }];
  get total() {
    return 5;
  }
  pay() {}
}

test.each(
  [
    new Date(0),
    new Date(8.64e15),
    new Map([[{ id: 1n }, new Set([new Date(1), undefined])]]),
    Buffer.from('ab'),
    new Uint8Array([1, 2, 3]).subarray(1),
    new Float64Array([NaN, -0, 0.5]),
    new BigInt64Array([-1n]),
    new Uint8Array([1, 2]).buffer,
    new DataView(new Uint8Array([1, 2]).buffer),
    -(10n ** 30n),
    NaN,
    -Infinity,
    -0,
    /a\/b/gu,
    new URL('http://localhost/a?b'),
  ].map((value) => [value]),
)('%p comes back as it went in', (value) => {
  for (const whole of [value, { list: [undefined, value], again: value }])
    expect(roundTrip(whole)).toStrictEqual(whole);
});

test('an invalid Date stays one, and bytes do not share their memory', () => {
  const [date, bytes] = roundTrip([new Date(NaN), new Uint8Array(3)]);
  expect([date instanceof Date, date.getTime(), bytes.buffer.byteLength]).toEqual([true, NaN, 3]);
});

test('any nesting of those comes back, under any keys', () => {
  const keys = [
    'constructor',
    '~constructor',
    '__proto__',
    'prototype',
    'a.b',
    'a\\.',
    '',
    '0',
    'json',
    'meta',
  ];
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 4 },
      fc.oneof(fc.double(), fc.bigInt(), fc.string(), fc.date({ noInvalidDate: true }), fc.uint8Array()),
      fc.array(fc.option(tie('value'), { nil: undefined }), { maxLength: 3 }),
      fc.array(fc.tuple(fc.constantFrom(...keys), tie('value')), { maxLength: 4 }).map(Object.fromEntries),
      fc.array(fc.tuple(tie('value'), tie('value')), { maxLength: 3 }).map((pairs) => new Map(pairs)),
      fc.array(tie('value'), { maxLength: 3 }).map((items) => new Set(items)),
    ),
  }));
  // Jest's own equality goes by `constructor`, and ignores the order of keys.
  const show = (each) => inspect(each, { depth: Infinity, maxArrayLength: Infinity });
  fc.assert(
    fc.property(value, (each) => void expect(show(roundTrip(each))).toBe(show(each))),
    { seed: 1, numRuns: 2000 },
  );
});

test('plain JSON is stored as it was in 0.1.0, even if it looks encoded', () => {
  const encoded = codec.encodeValue('load', new Date(0));
  for (const value of [
    encoded,
    { json: '1', meta: { values: ['bigint'], v: 1 } },
    { '~constructor': 1, prototype: 2 },
  ]) {
    expect(codec.encodeValue('load', value)).toBe(JSON.stringify(value));
    expect(roundTrip(value)).toEqual(value);
  }
  expect(codec.encodeValue('load', { absent: undefined })).toBe('{}');
});

test.each([
  ['a Response', new Response('')],
  ['a function', () => 1],
  ['a symbol', Symbol('a')],
  ['a stream', Readable.from([])],
  ['a ReadableStream', new ReadableStream()],
  ['a WeakMap', new WeakMap()],
  ['a Headers', new Headers({ a: '1' })],
  ['a promise', Promise.resolve(1)],
])('%s is harmless until it is read', (kind, lost) => {
  const { id, inner, list, byKey } = roundTrip({
    id: 7,
    inner: { lost, constructor: new Date(0) },
    list: [lost, 2],
    byKey: new Map([['k', lost]]),
  });
  expect([id, inner.constructor, list[1], byKey.size]).toEqual([7, new Date(0), 2, 1]);
  const at = (path) => `The step "load" could not record ${path}, which is ${kind}.`;
  expect(() => inner.lost).toThrow(at('result.inner.lost'));
  expect(() => list[0].status).toThrow(at('result.list[0]'));
  expect(() => ({ ...byKey.get('k') })).toThrow(at('result.byKey[0][1]'));
  expect(() => roundTrip(list)[0].status).toThrow(at('result[0]'));
});

test('a reference back to what holds it cannot be read, and the rest can', () => {
  const parent = { name: 'a', children: [] };
  parent.children.push({ name: 'b', parent });
  const [child] = roundTrip(parent).children;
  expect(child.name).toBe('b');
  expect(() => child.parent).toThrow('result.children[0].parent, which is a circular reference');
});

test("an instance keeps its data, and its class's members throw", () => {
  const [, order] = roundTrip([new Order(), new Order()]);
  expect(order).toEqual({ lines: [{ at: new Date(0) }] });
  expect(order.note).toBeUndefined();
  expect(() => order.total).toThrow('result[1].total, since only the enumerable data of an Order is kept');
  expect(() => roundTrip(order).pay()).toThrow('result.pay');
  expect(() => roundTrip(/(?<year>\d+)/.exec('1999')).groups).toThrow('result.groups');
});

test('an instance with toJSON is what that gives', () => {
  class Money {
    toJSON = () => ({ cents: 5n });
  }
  expect(roundTrip({ price: new Money() })).toEqual({ price: { cents: 5n } });
  const id = () => ({ toJSON: () => 'same' });
  expect(() => roundTrip({ ids: new Set([id(), id()]) })).toThrow('result.ids: has keys that are equal');
});

test('a value past the limits is refused, even one with no end', () => {
  const nest = (levels, inner, wrap) => Array.from({ length: levels }).reduce(wrap, inner);
  const refusal = (code, message) =>
    expect.objectContaining({ code, message: expect.stringMatching(message) });
  expect(roundTrip(nest(100, 1n, (inner) => [inner])).flat(100)).toEqual([1n]);
  for (const deep of [
    nest(101, 1, (inner) => [inner]),
    nest(
      100,
      () => 1,
      (inner) => [inner],
    ),
  ])
    expect(() => roundTrip(deep)).toThrow(refusal('invalid_output', /nested more than 100/));
  for (const large of [Buffer.alloc(3_500_000), nest(60, 'x'.repeat(1000), (inner) => [inner, inner])])
    expect(() => roundTrip(large)).toThrow(refusal('too_large', /"load" is over the limit/));
});

describe('the test kit', () => {
  const attempt = (run, options) => tryAgent({ name: 'a', run }, options);

  test('gives the original in a replay, and shows the plain view', async () => {
    const { output, steps } = await attempt(async (_input, ctx) => {
      const { at, tags } = await ctx.step('load', () => ({ at: new Date(0), tags: new Set(['a']) }));
      await ctx.sleep('nap', 1);
      return [at.getTime(), tags.has('a')];
    });
    expect([output, steps.load]).toEqual([[0, true], { at: '1970-01-01T00:00:00.000Z', tags: ['a'] }]);
  });

  test('refuses an input that JSON would change', async () => {
    await expect(attempt(() => 1, { input: { ids: new Set() } })).rejects.toThrow('input.ids: is a Set');
    const { error } = await attempt((_input, ctx) => ctx.publish('tell', 'news', { n: NaN }));
    expect(error).toMatchObject({
      code: 'invalid_input',
      message: expect.stringContaining('data.n: is NaN'),
    });
  });

  test("a tool's result that JSON would change fails the task, and the model is not asked to go on", async () => {
    const tools = { pay: { description: 'Pays', run: () => ({ ids: new Set([1]) }) } };
    const { error, attempts } = await attempt((_input, ctx) => ctx.llm('ask', { prompt: 'Go', tools }), {
      replies: [{ toolCalls: [{ name: 'pay', input: {} }] }],
    });
    expect([error.code, attempts]).toEqual(['invalid_output', 1]);
    expect(error.message).toMatch(/the tool "pay".* ids: is a Set/);
  });
});
