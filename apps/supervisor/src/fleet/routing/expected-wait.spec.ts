import { estimateWait } from './expected-wait.js';

const worker = (slots, busy, meanMs, health = 'healthy') => ({
  offer: { slots, meanMs, health },
  load: { persistent: busy, dynamic: 0 },
});

test.each([
  ['a free slot', [worker(2, 1, 500)], 0, 0],
  ['a quick agent with a long backlog', [worker(2, 2, 10)], 99, 500],
  ['a slow agent with none', [worker(2, 2, 60_000)], 0, 30_000],
  ['two workers of different speeds', [worker(1, 1, 100), worker(1, 1, 400)], 4, 400],
  ['no healthy worker', [worker(2, 0, 10, 'unhealthy')], 0, Infinity],
])('the expected wait with %s', (_name, placements, backlog, waitMs) => {
  expect(estimateWait(placements, backlog).waitMs).toBeCloseTo(waitMs);
});
