import { changedTypes } from './same-types.js';

const pathsOf = (original, edited) => changedTypes(original, edited, 'data').map(({ path }) => path);

test.each([
  [250, '2,500', ['data']],
  [{ usd: 250 }, { usd: null }, ['data.usd']],
  [{ usd: 250, to: 'a' }, { to: 'b' }, ['data.usd']],
  [{ lines: [{ usd: 1 }] }, { lines: [{ usd: 2 }, { usd: '3' }] }, ['data.lines[1].usd']],
  [[{ usd: 1 }, { usd: null }], [{ usd: 'none' }], ['data[0].usd']],
  [{ lines: [] }, { lines: {} }, ['data.lines']],
])('%j may not become %j', (original, edited, paths) => {
  expect(pathsOf(original, edited)).toEqual(paths);
});

test.each([
  [{ usd: 250 }, { usd: 2.5, note: 'less' }],
  [{ note: null }, { note: { any: 'thing' } }],
  [{ lines: [] }, { lines: [1, 'a'] }],
  [[{ usd: 1, note: 'a' }, { usd: null }], [{ usd: null }]],
])('%j may become %j', (original, edited) => {
  expect(pathsOf(original, edited)).toEqual([]);
});
