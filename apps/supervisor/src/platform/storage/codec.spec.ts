import { Codec } from './codec.js';

const codec = new Codec('a'.repeat(32));

test('a payload opens only unchanged, for its owner, and with its secret', () => {
  const sealed = codec.seal('"text"', 'owner');
  expect(codec.open(sealed, 'owner')).toBe('"text"');
  expect(() => codec.open(sealed, 'other')).toThrow(/authenticate/);
  expect(() => new Codec('b'.repeat(32)).open(sealed, 'owner')).toThrow(/another GODMODE_SECRET/);
  sealed[18] ^= 1;
  expect(() => codec.open(sealed, 'owner')).toThrow(/authenticate/);
});

test('no nonce is used twice', () => {
  const sealed = Array.from({ length: 2000 }, () => codec.seal('1', 'owner').toString('hex'));
  expect(new Set(sealed).size).toBe(2000);
});
