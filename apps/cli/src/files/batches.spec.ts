import { batchesOf, sizeIssues } from './batches.js';

const sizes = (values) => [...batchesOf(values.map((value) => ({ value })))].map(({ length }) => length);

test('a batch ends at 1,000 tasks or 4 MiB', () => {
  expect(sizes(Array(2001).fill({}))).toEqual([1000, 1000, 1]);
  expect(sizes(Array(4).fill('é'.repeat(512 * 1024)))).toEqual([3, 1]);
});

test('a task that fits no batch is a fault', () => {
  expect(sizeIssues('x'.repeat(4 * 1024 * 1024))).toHaveLength(1);
});
