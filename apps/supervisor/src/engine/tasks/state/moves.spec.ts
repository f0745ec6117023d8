import { retryDelay } from '#util/backoff';
import { moveAfter } from './moves.js';

const task = { failures: 0, losses: 0, maxAttempts: 3, backoffMs: 1000 };

test('backoff doubles, gains up to half in jitter, and stops growing at an hour', () => {
  const least = () => 0;
  expect([1, 2, 3, 1000].map((failures) => retryDelay(failures, 1000, least))).toEqual([
    1000, 2000, 4000, 3_600_000,
  ]);
  expect(retryDelay(1, 1000, () => 1)).toBe(1500);
  expect(retryDelay(5, 7_200_000, least)).toBe(7_200_000);
});

test('losses have a limit of their own, which is always the larger', () => {
  const lost = { kind: 'lost', message: 'Gone.' };
  expect(moveAfter({ ...task, failures: 2, losses: 8 }, lost)).toMatchObject({ name: 'requeue', losses: 9 });
  expect(moveAfter({ ...task, losses: 9 }, lost).name).toBe('fail');
  expect(moveAfter({ ...task, maxAttempts: 20, losses: 19 }, lost).name).toBe('requeue');
});
