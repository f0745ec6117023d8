import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { REASON_CODES } from '#protocol';
import { ROOT } from '../support/stack.js';

test('the operations page says what to do about every reason', () => {
  const [section] = /## When a task waits.*?\n## /s.exec(
    readFileSync(join(ROOT, 'docs/operations.md'), 'utf8'),
  );
  expect(REASON_CODES.filter((code) => !section.includes(`\`${code}\``))).toEqual([]);
});
