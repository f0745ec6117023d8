import { Readable } from 'node:stream';
import { stringifyExactly } from './json-values.js';

class Secret {
  #value = 1;
  get value() {
    return this.#value;
  }
}

test.each([
  ['a Map', new Map([[1, 2]])],
  ['a Set', new Set()],
  ['a Cache', Object.assign(new (class Cache extends Map {})(), { max: 5 })],
  ['NaN', NaN],
  ['-Infinity', -Infinity],
  ['a BigInt', 1n],
  ['a promise', Promise.resolve(1)],
  ['a function', () => 1],
  ['a symbol', Symbol('a')],
  ['an invalid Date', new Date(NaN)],
  ['a RegExp', /a/],
  ['an Error', Object.assign(new Error('down'), { code: 1 })],
  ['a Uint8Array', new Uint8Array(1)],
  ['an ArrayBuffer', new ArrayBuffer(1)],
  ['a Response', new Response('')],
  ['a stream', Readable.from([])],
  ['a WeakMap', new WeakMap()],
  ['a Secret', new Secret()],
  ['a Map', { toJSON: () => new Map() }],
])('%s is refused with its path', (kind, value) => {
  expect(() => stringifyExactly({ rows: [1, { value }] }, 'input')).toThrow(
    `input.rows[1].value: is ${kind}, which JSON cannot hold`,
  );
});

test('a circular reference is refused with its path, and a shared one is not', () => {
  const shared = { list: [] };
  expect(stringifyExactly([shared, shared])).toBe('[{"list":[]},{"list":[]}]');
  shared.list.push(shared);
  expect(() => stringifyExactly(shared)).toThrow('list[0]: is a circular reference');
});

test('what JSON carries is written as JSON writes it', () => {
  class Line {
    count = 2;
    double() {}
  }
  const value = {
    at: new Date(0),
    absent: undefined,
    list: [undefined, null, -0],
    url: new URL('http://localhost/'),
    bytes: Buffer.from('a'),
    line: new Line(),
    empty: [{}, Object.create(null), new (class Options {})()],
    schema: { then: {} },
  };
  expect(stringifyExactly(value)).toBe(JSON.stringify(value));
  expect(stringifyExactly(undefined)).toBe('null');
});
