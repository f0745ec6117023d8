import { Turns } from './turns.js';

const line = (tenant, more = {}) => ({ tenant, agent: 'a', version: 0, priority: 0, dueForMs: 0, ...more });

test('G9: with room for one Job, tenants take turns, whatever their priorities', () => {
  const turns = new Turns();
  const lines = [line('a', { priority: 10 }), line('b', { dueForMs: 5 }), line('c')];
  expect(Array.from({ length: 6 }, () => turns.next(lines, []).tenant).join('')).toBe('abcabc');
});

test('G9: the tenant with the fewest Jobs goes first', () => {
  const holders = [{ tenant: 'a' }, { tenant: 'a' }, { tenant: 'b' }];
  expect(new Turns().next([line('a', { dueForMs: 9 }), line('b')], holders).tenant).toBe('b');
});

test("a tenant's own tasks go by priority, then resumed ones, then the oldest", () => {
  const inOrder = [
    line('a', { priority: 1 }),
    line('a', { version: 1 }),
    line('a', { dueForMs: 9 }),
    line('a'),
  ];
  for (const [index, first] of inOrder.entries()) {
    expect(new Turns().next(inOrder.slice(index).reverse(), [])).toBe(first);
  }
});
