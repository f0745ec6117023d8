import { TenantRotation } from './tenant-rotation.js';

const group = (tenant, more = {}) => ({ tenant, agent: 'a', version: 0, priority: 0, dueForMs: 0, ...more });

test('G9: with a limit of one Job, tenants alternate, whatever their priorities', () => {
  const rotation = new TenantRotation();
  const groups = [group('a', { priority: 10 }), group('b', { dueForMs: 5 }), group('c')];
  expect(Array.from({ length: 6 }, () => rotation.next(groups, []).tenant).join('')).toBe('abcabc');
});

test('G9: the tenant with the fewest Jobs goes first', () => {
  const owners = [{ tenant: 'a' }, { tenant: 'a' }, { tenant: 'b' }];
  expect(new TenantRotation().next([group('a', { dueForMs: 9 }), group('b')], owners).tenant).toBe('b');
});

test("a tenant's own tasks go by priority, then resumed ones, then the oldest", () => {
  const inOrder = [
    group('a', { priority: 1 }),
    group('a', { version: 1 }),
    group('a', { dueForMs: 9 }),
    group('a'),
  ];
  for (const [index, first] of inOrder.entries()) {
    expect(new TenantRotation().next(inOrder.slice(index).reverse(), [])).toBe(first);
  }
});
