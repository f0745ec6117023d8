import { afterBatch, nextPass, passOver } from './progress.js';

const keysOf = (...names) => [...passOver(new Map(names.map((name) => [name, {}]))).keys()];

test('a pass over other columns, or in another order, shares no key with this one', () => {
  const keys = keysOf('a.x', 'b.x');
  const others = ['a.x', 'b.x', ...keysOf('b.x', 'a.x'), ...keysOf('a.x', 'new.x', 'b.x')];
  expect(others.filter((key) => keys.includes(key))).toEqual([]);
  expect(keysOf('a.x', 'b.x')).toEqual(keys);
});

test('a pass goes on to the next column, and counts what is unreadable by its plain name', () => {
  const keys = keysOf('a.x', 'b.x');
  const batch = { last: null, scanned: 3, found: 2, reencrypted: 1, unreadable: 1 };
  expect(afterBatch(nextPass(null, keys[0], true), batch, keys)).toMatchObject({
    column: keys[1],
    unreadable: { 'a.x': 1 },
  });
});
