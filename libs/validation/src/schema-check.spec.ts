import { assertUsableSchema, compileSchema } from './schema-check.js';

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const ref = (name) => ({ $ref: `#/$defs/${name}` });
const messageFor = (schema, value) => compileSchema(schema)(value, 'input')[0]?.message;

/** Each level uses the next one twice. */
function doubling(keyword, last) {
  const levels = times(60, (level) => [level, { [keyword]: [ref(level + 1), ref(level + 1)] }]);
  return { $defs: { ...Object.fromEntries(levels), 60: last }, properties: { a: ref(0) } };
}

test.each([
  ['refers to itself', { $ref: '#' }, /circle/],
  ['has two that refer to each other', { $defs: { a: ref('b'), b: ref('a') }, ...ref('a') }, /circle/],
  ['has a circle in a branch', { anyOf: [{ type: 'string' }, { $ref: '#' }] }, /circle/],
  ['is huge', { enum: times(50_000, String) }, /larger than 256 KiB/],
  ['blows up on any value', { ...doubling('allOf', { minimum: 0 }), ...ref(0) }, /make it simpler/],
])('a schema that %s is refused', (_name, schema, message) => {
  expect(() => assertUsableSchema(schema)).toThrow(message);
});

test('a tree is no circle', () => {
  const tree = { type: 'object', properties: { children: { items: { $ref: '#' } } } };
  assertUsableSchema(tree);
  expect(compileSchema(tree)({ children: [{ children: [7] }] }, 'input')).toEqual([
    { path: 'input.children[0].children[0]', message: 'must be object' },
  ]);
});

test.each([
  ['allOf', doubling('allOf', { type: 'number' }), { a: 1 }],
  ['anyOf', doubling('anyOf', { type: 'string' }), { a: 1 }],
  ['branches for each item', { items: { anyOf: times(500, (n) => ({ const: n })) } }, Array(2e6).fill(499)],
])('a check that blows up by %s is interrupted', (_name, schema, value) => {
  expect(messageFor(schema, value)).toMatch(/could not be checked in 500ms/);
});

test('a circle that only some values reach refuses those', () => {
  expect(messageFor({ properties: { a: { allOf: [{ $ref: '#/properties/a' }] } } }, { a: 1 })).toMatch(
    /circle/,
  );
});

test('uniqueItems takes a long list, and compares as JSON does', () => {
  const unique = (items) => messageFor({ uniqueItems: true }, items) ?? true;
  expect(unique(times(10_000, (id) => ({ id })))).toBe(true);
  expect(unique([1, '1', [1], [[1]], { 0: 1 }, null, 'null'])).toBe(true);
  expect(unique([{ a: 1, b: { c: 2, d: 3 } }, 0, { b: { d: 3, c: 2 }, a: 1 }])).toMatch(/same item twice/);
  expect(messageFor({ uniqueItems: false }, [1, 1])).toBeUndefined();
});

test('$async changes nothing', () => {
  expect(messageFor({ $async: true, type: 'string' }, 1)).toBe('must be string');
});
