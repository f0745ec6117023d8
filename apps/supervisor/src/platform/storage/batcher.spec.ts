import { Refusal } from '#protocol';
import { Batcher } from './batcher.js';

function doubler(errorFor = () => undefined) {
  const flushes = [];
  const batcher = new Batcher(async (items) => {
    flushes.push(items);
    const error = errorFor(items);
    if (error) throw error;
    return items.map((item) => item * 2);
  });
  return { batcher, flushes };
}

test('calls that come together share a flush, and each gets its own results', async () => {
  const { batcher, flushes } = doubler();
  expect(await Promise.all([batcher.add(1), batcher.addAll([2, 3]), batcher.add(4)])).toEqual([2, [4, 6], 8]);
  expect(flushes).toEqual([[1, 2, 3, 4]]);
});

test('a bad item fails its own call, whole, and no other', async () => {
  const { batcher } = doubler((items) => items.includes(3) && new Error('bad'));
  const results = await Promise.allSettled([batcher.add(1), batcher.addAll([2, 3]), batcher.add(4)]);
  expect(results.map(({ value, reason }) => value ?? reason.message)).toEqual([2, 'bad', 8]);
});

test('an outage fails every call after one try', async () => {
  const { batcher, flushes } = doubler(() => new Refusal('unavailable', 'down'));
  const results = await Promise.allSettled([batcher.add(1), batcher.add(2)]);
  expect([results.map(({ status }) => status), flushes.length]).toEqual([['rejected', 'rejected'], 1]);
});
