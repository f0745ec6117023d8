import { backoffDelay } from './backoff.js';

describe('backoffDelay', () => {
  const backoff = { firstMs: 100, maxMs: 1000 };

  it('doubles from the first delay up to the ceiling', () => {
    const delays = [1, 2, 3, 4, 5, 5000].map((failures) => backoffDelay(failures, backoff));
    expect(delays).toEqual([100, 200, 400, 800, 1000, 1000]);
  });

  it('grows by another factor', () => {
    expect(backoffDelay(3, { ...backoff, factor: 3 })).toBe(900);
  });

  it('applies jitter after the ceiling', () => {
    const delayAt = (random: number) => backoffDelay(9, { ...backoff, jitter: [1, 1.5] }, () => random);
    expect([0, 0.5, 1].map(delayAt)).toEqual([1000, 1250, 1500]);
  });
});
