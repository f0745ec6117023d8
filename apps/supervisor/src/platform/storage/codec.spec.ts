import { Codec } from './codec.js';

const codec = new Codec('a'.repeat(32));

test('a payload decrypts only unchanged, for its owner, and with its secret', () => {
  const encrypted = codec.encrypt('"text"', 'owner');
  expect(codec.decrypt(encrypted, 'owner')).toBe('"text"');
  expect(() => codec.decrypt(encrypted, 'other')).toThrow(/authenticate/);
  expect(() => new Codec('b'.repeat(32)).decrypt(encrypted, 'owner')).toThrow(/another GODMODE_SECRET/);
  encrypted[18] ^= 1;
  expect(() => codec.decrypt(encrypted, 'owner')).toThrow(/authenticate/);
});

test('no nonce is used twice', () => {
  const encrypted = Array.from({ length: 2000 }, () => codec.encrypt('1', 'owner').toString('hex'));
  expect(new Set(encrypted).size).toBe(2000);
});
