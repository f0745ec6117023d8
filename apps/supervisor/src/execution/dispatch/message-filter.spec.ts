import { LIMITS } from '#protocol';
import { MessageFilter } from './message-filter.js';

const stepOf = (result: string) => ({ type: 'step', name: 'a', result, failed: false, ms: 1 }) as const;
const nested = (depth: number) => '['.repeat(depth) + ']'.repeat(depth);

test("a step's result is admitted up to the limit of depth, and only as JSON", () => {
  const results = ['', nested(LIMITS.jsonDepth), nested(LIMITS.jsonDepth + 1), '{'];
  expect(results.map((json) => new MessageFilter().admits(stepOf(json)))).toEqual([true, true, false, false]);
});

test('steps and waits count towards one limit', () => {
  const filter = new MessageFilter();
  const wait = { type: 'wait', name: 'a', kind: 'sleep', request: '{}' } as const;
  const messages = Array.from({ length: LIMITS.steps + 2 }, (_, index) => (index % 2 ? wait : stepOf('')));
  expect(messages.filter((message) => filter.admits(message))).toHaveLength(LIMITS.steps);
});
