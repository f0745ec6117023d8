import { FatalError } from 'godmode/sdk';
import { tryAgent } from 'godmode/testing';
import { LIMITS, outcomeSchema } from '#protocol';
import { isTooDeep } from '#util/json';
import { StepCodec } from '../journal/step-codec.js';

class Declined extends Error {
  constructor(readonly charge) {
    super(`${charge.id} was declined`);
  }
  get id() {
    return this.charge.id;
  }
}

function roundTrip(thrown, errors) {
  const codec = new StepCodec(errors);
  return codec.decodeError({ name: 'pay', result: codec.encodeError(thrown) });
}

const chain = (length) =>
  Array.from({ length }).reduce((cause, _, index) => new Error(`level ${index}`, { cause }), undefined);
const depthOf = (error) => (error.cause ? 1 + depthOf(error.cause) : 0);
const lastOf = (error) => (error.cause ? lastOf(error.cause) : error);

test.each([
  new TypeError('a'),
  new RangeError(''),
  new FatalError('a'),
  new DOMException('a', 'TimeoutError'),
])('%s keeps its class', (thrown) => {
  const { constructor, name, message, code, stack, retryable = true } = thrown;
  const caught = roundTrip(thrown);
  expect(caught).toBeInstanceOf(constructor);
  expect([caught.name, caught.message, caught.code, caught.stack, caught.retryable]).toEqual([
    name,
    message,
    code,
    stack,
    retryable,
  ]);
});

test('a listed class keeps itself and all its fields, as a cause and as a result too', () => {
  const charge = { id: 'c1', at: new Date(0), cents: 5n, last: new TypeError('down') };
  const thrown = new (class Expired extends Declined {})(charge);
  const codec = new StepCodec([Declined]);
  const returned = codec.decodeValue({ name: 'pay', result: codec.encodeValue('pay', [thrown]) });
  for (const caught of [
    roundTrip(thrown, [Declined]),
    roundTrip(new Error('', { cause: thrown }), [Declined]).cause,
    returned[0],
  ]) {
    expect(caught).toBeInstanceOf(Declined);
    expect([caught.message, caught.id, caught.charge]).toEqual(['c1 was declined', 'c1', charge]);
  }
});

test('of another class, a field that is not simple is not stored, and reading it says what to do', () => {
  const thrown = Object.assign(new Declined({ id: 'c1', key: 'hunter2' }), { status: 402, param: null });
  expect(new StepCodec().encodeError(thrown)).not.toContain('hunter2');
  const caught = roundTrip(thrown);
  expect([caught instanceof Declined, caught.status, caught.param]).toEqual([false, 402, null]);
  expect(() => caught.charge).toThrow(/The step "pay" could not record error.charge.*`errors`/);
});

test('a cause that is not an error is kept as it is', () => {
  const caught = roundTrip(new AggregateError(['a', { field: ['b'] }, null], 'all', { cause: 7 }));
  expect([caught.errors, caught.cause]).toEqual([['a', { field: ['b'] }, null], 7]);
});

test('an error that 0.1.0 stored is read as it was', () => {
  const fields = {
    code: 'E1',
    cause: 'text',
    errors: 2,
    name: 'TypeError',
    retryable: true,
    message: 'a (b)',
    stack: 's',
  };
  const caught = new StepCodec().decodeError({ name: 'pay', result: JSON.stringify(fields) });
  for (const [field, value] of Object.entries(fields)) expect(caught[field]).toBe(value);
  expect(caught.constructor).toBe(Error);
});

describe('what is past the limits is left out, and marked', () => {
  const circular = new Error('a');
  circular.cause = new Error('b', { cause: circular });
  const many = (count, make) => new AggregateError(Array.from({ length: count }, make));
  const wordy = () => Object.assign(new Error('\0'.repeat(1e5)), { ...Array(100).fill('\0'.repeat(1e5)) });

  describe.each([
    ["a step's error", (thrown) => roundTrip(thrown)],
    [
      "a task's error",
      async (thrown) => (await tryAgent({ name: 'a', run: () => Promise.reject(thrown) })).error,
    ],
    [
      "a worker's report",
      (thrown) => {
        const error = { code: 'agent_error', message: '', cause: thrown.cause, errors: thrown.errors };
        return outcomeSchema.parse({ kind: 'failed', retryable: true, error }).error;
      },
    ],
  ])('of %s', (_name, copy) => {
    test('a long chain, a cycle and a long list', async () => {
      const deep = await copy(chain(20_000));
      expect([depthOf(deep), lastOf(deep).hasMoreCauses]).toEqual([LIMITS.causeDepth, true]);
      expect(lastOf(await copy(circular)).hasMoreCauses).toBe(true);
      const wide = await copy(many(1000, () => new Error('a')));
      expect([wide.errors.length, wide.hasMoreCauses]).toEqual([LIMITS.causes, true]);
    });
  });

  test('so the supervisor always accepts the report', () => {
    const deep = Array.from({ length: 99 }).reduce((inner) => ({ inner }), {});
    const thrown = Object.assign(wordy(), { deep, cause: many(100, wordy) });
    for (const errors of [[], [Error]]) {
      const result = new StepCodec(errors).encodeError(thrown);
      expect([result.length < LIMITS.payloadBytes, isTooDeep(JSON.parse(result))]).toEqual([true, false]);
    }
  });
});

test.each([[[{}]], [Declined], [[Declined, class Declined extends Error {}]]])(
  'a definition whose errors are %p is refused',
  async (errors) => {
    await expect(tryAgent({ name: 'a', errors, run() {} })).rejects.toThrow(
      /errors: (must be a list|each class)/,
    );
  },
);
