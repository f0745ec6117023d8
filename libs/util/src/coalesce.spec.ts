import { setImmediate as nextTurn } from 'node:timers/promises';
import { coalesce } from './coalesce.js';

test('calls share a run that begins after them, runs never overlap, and a failure stays with its run', async () => {
  const runs = [];
  const run = coalesce(() => new Promise((resolve, reject) => runs.push({ resolve, reject })));
  const turns = async () => {
    for (let turn = 0; turn < 5; turn++) await nextTurn();
  };

  const first = Promise.allSettled([run(), run()]);
  await turns();
  const second = Promise.allSettled([run(), run()]);
  await turns();
  expect(runs).toHaveLength(1);

  runs[0].reject(new Error('Down.'));
  expect((await first).map(({ status }) => status)).toEqual(['rejected', 'rejected']);
  await turns();
  runs[1].resolve();
  expect((await second).map(({ status }) => status)).toEqual(['fulfilled', 'fulfilled']);
  await turns();
  expect(runs).toHaveLength(2);
});
