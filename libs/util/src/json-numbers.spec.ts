import fc from 'fast-check';
import { findInexactNumber } from './json-numbers.js';

test.each([
  ...['0.1', '1e21', '1.10', '-0', '0e999', '1E+2', '9007199254740992', '100000000000000000000', '5e-324'],
  // As Python, C's %.17g and numpy print floats.
  ...[
    '0.30000000000000004',
    '1e+300',
    '1.2345678901234567e+19',
    '0.10000000000000001',
    '1.000000000000000056e-01',
  ],
  `1.5${'0'.repeat(500)}`,
])('%s survives', (number) => {
  expect(findInexactNumber(`[${number}]`)).toBeUndefined();
});

test.each([
  ['1234567890123456789', 'would be rounded to 1234567890123456800'],
  ['-9007199254740993', 'would be rounded to -9007199254740992'],
  // A double holds it, but prints it with other digits.
  ['1152921504606846976', 'would be rounded to 1152921504606847000'],
  ['12345678901234567.89', 'would be rounded to 12345678901234568'],
  ['1.000000000000000001', 'would be rounded to 1'],
  ['1e-999', 'would be rounded to 0'],
  ['1e999', 'is too large for a number'],
])('%s does not', (number, fate) => {
  expect(findInexactNumber(number)).toEqual({ path: '', message: `${number} ${fate}; send it as a string` });
});

test('the path is that of the number, whatever the strings around it hold', () => {
  const json = String.raw`{"a": ",1e999]", "": {}, "b\"": [[], "\\", {"": 1, "c": "", "\u0064" :
    1e999}]}`;
  expect(findInexactNumber(json, 'input').path).toBe('input.b"[2].d');
  expect(findInexactNumber('{"id": "x:1234567890123456789"}')).toBeUndefined();
});

test('whatever JavaScript writes is accepted', () => {
  const values = fc.oneof(fc.jsonValue(), fc.double({ noNaN: true, noDefaultInfinity: true }));
  fc.assert(
    fc.property(fc.array(values), (value) => findInexactNumber(JSON.stringify(value)) === undefined),
    { seed: 1, numRuns: 1000 },
  );
});

test('a body at the limit is searched to its end, and the message stays short', () => {
  const long = 1_000_000;
  const json = `["${'\\"'.repeat(long / 2)}",${' '.repeat(long)}1.${'0'.repeat(long)}, 1.${'0'.repeat(long)}1]`;
  expect(findInexactNumber(json)).toEqual({ path: '[2]', message: expect.stringMatching(/^.{50,100}$/) });
});
