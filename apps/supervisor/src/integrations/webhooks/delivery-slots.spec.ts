import { DeliverySlots } from './delivery-slots.js';

test('receivers that hang starve neither the next receiver nor the next tenant', () => {
  const slots = new DeliverySlots();
  const take = (tenant, receiver) => slots.take({ tenant, receiver: String(receiver) });
  const taken = Array.from({ length: 1000 }, (_, index) => take('a', index));
  expect(taken.slice(0, 6)).toEqual([32, 32, 32, 32, 1, 1]);
  expect(taken.reduce((sum, count) => sum + count)).toBe(512);
  expect(take('b', 0)).toBe(32);
  expect(take('b', 0)).toBe(0);
  slots.free({ tenant: 'b', receiver: '0' }, 3);
  expect(take('b', 0)).toBe(3);
});
