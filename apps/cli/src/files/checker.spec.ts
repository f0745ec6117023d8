import { z } from 'zod';
import { InputChecker, tenantIssues } from './checker.js';

test('a wrong date is explained by an example, and not by its pattern', async () => {
  const input = z.toJSONSchema(z.object({ due: z.iso.date() }));
  const checker = new InputChecker({ agent: async () => ({ input }) });
  expect(await checker.issuesOf({ agent: 'a', input: { due: '31/01/2024' } }, 'task')).toEqual([
    { path: 'task.input.due', message: 'must be a date such as 2024-01-31' },
  ]);
});

test('a file may name a tenant, but not another than --tenant', () => {
  expect([...tenantIssues(undefined, 'a'), ...tenantIssues('a', 'a')]).toEqual([]);
  expect(tenantIssues('a', 'b')).toEqual([{ path: 'tenant', message: 'is "b", but --tenant is "a"' }]);
});
