import fc from 'fast-check';
import { readJson } from './json.js';

const read = (text) => readJson({ name: 'in', text }, 'Advice.');
const DEPTH = 200_000;

test.each([
  ['[\n1,\nNaN\n]', 3, "Unexpected text at 'NaN'"],
  ['{\n"a": 1\n"b": 2}', 3, `Expected ',' or a closing bracket at '"b": 2}'`],
  ['{\n"a": 1,\n}', 3, "Expected a name in double quotes at '}'"],
  ['[1,\n]', 2, "Expected a value at ']'"],
  ['{\n"a" 1}', 2, "Expected ':' at '1}'"],
  ['[\n1\n\n', 2, "Expected ']' at the end"],
  ['[\n// one\n1]', 2, "Comments are not allowed at '// one'"],
  ['[\n"a\nb"]', 2, `The string is not closed on its line at '"a'`],
  ['[\n"C:\\data"]', 2, `Bad escape in the string at '"C:\\data"]'`],
  ['[\n1.]', 2, "Unfinished number at '1.]'"],
  ['{}\n{}', 2, "More text follows the value at '{}'. Advice."],
  [`[${'x'.repeat(99)}]`, 1, `Unexpected text at '${'x'.repeat(39)}…'`],
])('%j is refused at line %i', (text, line, cause) => {
  expect(() => read(text)).toThrow(new Error(`in:${line}: This is not valid JSON: ${cause}`));
});

test('whatever JSON.parse refuses is refused with its place', () => {
  const pieces = [...'[]{}:,"\\/*-+.01eEu \t\n\v\0\u00a0\u2028\ufeff', '"a"', 'null'];
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...pieces), maxLength: 6 }), (text) => {
      try {
        JSON.parse(text);
      } catch {
        expect(() => read(text)).toThrow(/ at ('|the end)/);
      }
    }),
    { numRuns: 2000, seed: 1 },
  );
});

test('a name is repeated only within one object, however it is spelt', () => {
  expect(read('{"a": {"a": "a"}, "b": [{"a": 1}, {"a": 2}, "a", "a"]}').value).toHaveProperty('a.a', 'a');
  expect(() => read('{"b": [{"a": {},\n"\\u0061": 2}]}')).toThrow('in:2: This name is used twice');
});

test('each part has its line, and a missing part that of what would hold it', () => {
  const { lineOf } = read('\n{"a": [\n[],\n"],{",\n{"b":\nnull}],\n"c": 1}\n');
  const paths = [undefined, 'a[0]', 'a[1]', 'a[2].b', 'a[2].b.x[0]', 'c', 'x'];
  expect(paths.map(lineOf)).toEqual([2, 3, 4, 5, 5, 7, 2]);
});

test('deep nesting does not overflow the stack, or hide what follows it', () => {
  const deep = '['.repeat(DEPTH) + ']'.repeat(DEPTH);
  expect(read(`[${deep},\n1]`).lineOf('[1]')).toBe(2);
  expect(() => read(`{"a": ${deep},\n"a": 1}`)).toThrow('in:2: This name is used twice');
  expect(() => read(`\n${'['.repeat(DEPTH)}`)).toThrow(/^in:2: .*nested more than 100 levels/);
});
