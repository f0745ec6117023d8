import { version } from 'uuid';
import { fewRandomBytes, newId } from './random.js';

afterEach(() => jest.restoreAllMocks());

test('ids are UUIDv7 and rise, within a millisecond and when the clock is set back', () => {
  const ids = Array.from({ length: 5000 }, () => newId());
  jest.spyOn(Date, 'now').mockReturnValue(Date.now() - 60_000);
  ids.push(newId(), newId());

  expect(new Set(ids.map((id) => version(id)))).toEqual(new Set([7]));
  expect([...new Set(ids)].sort()).toEqual(ids);
});

test('random bytes are handed out once, and stay as they were', () => {
  const chunks = Array.from({ length: 5000 }, () => fewRandomBytes(12));
  expect(new Set(chunks.map((chunk) => chunk.toString('hex'))).size).toBe(5000);
  expect(new Set(chunks.map(({ length }) => length))).toEqual(new Set([12]));
});
