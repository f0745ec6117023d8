import { jobName, toLabel } from './names.js';

test.each(['a', 'A_b.', 'fourteen-chars-and-more', 'x'.repeat(63)])(
  'the Job of "%s" has a valid name',
  (agent) => {
    const name = jobName({ agent, id: '019b5584-7c2e-7a10-8c4f-3d2a9e6b1f00', attempt: 2 ** 31 - 1 });
    expect(name).toMatch(/^[a-z0-9][a-z0-9-]{0,61}[a-z0-9]$/);
  },
);

test('any text makes a valid label, and different texts stay different', () => {
  const texts = ['', 'a-b', 'a b', 'a/b', '-a-b', '日本', '中国', 'x'.repeat(64), 'x'.repeat(65)];
  const labels = texts.map(toLabel);
  for (const label of labels) expect(label).toMatch(/^[A-Za-z0-9]([\w.-]{0,61}[A-Za-z0-9])?$/);
  expect([new Set(labels).size, labels[1]]).toEqual([texts.length, 'a-b']);
});
