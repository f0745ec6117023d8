import { z } from 'zod';
import { readCsv } from './csv.js';
import { decode } from './source.js';

const ORDER = z.object({ name: z.string(), zip: z.string(), unitPrice: z.number(), due: z.iso.date() });
const CLEAN = 'name,zip,unitPrice,due\nZoë,01234,1234.5,2024-03-15\n"Smith, Ann",90210,2,2024-01-02\n';
const ORDERS = [
  { name: 'Zoë', zip: '01234', unitPrice: 1234.5, due: '2024-03-15' },
  { name: 'Smith, Ann', zip: '90210', unitPrice: 2, due: '2024-01-02' },
];

function read(text, schema, options) {
  const json = schema && z.toJSONSchema(schema, { io: 'input' });
  const { entries, faults, notes } = readCsv(decode('in.csv', Buffer.from(text)), json, options);
  return {
    values: entries.map(({ value }) => value),
    lines: entries.map(({ lineOf }) => lineOf()),
    faults: faults.map(({ line, message }) => `${line}: ${message}`).join('\n'),
    notes,
  };
}

/** Reads cells as the column `x`. */
function column(type, cells, options) {
  const text = ['id\tx', ...cells.map((cell) => `1\t${cell}`)].join('\n');
  const { values, faults } = read(text, z.object({ id: z.string(), x: type }), options);
  return faults || values.map(({ x }) => x);
}

test.each([
  ['nothing odd', CLEAN],
  ['a byte-order mark', `\ufeff${CLEAN}`],
  ['CRLF', CLEAN.replaceAll('\n', '\r\n')],
  ['CR', CLEAN.replaceAll('\n', '\r')],
  ['mixed line ends', CLEAN.replace('\n', '\r\n')],
  ['empty rows', CLEAN.replaceAll('\n', '\n  \n,,,\n')],
  ['a last empty column', CLEAN.replaceAll('\n', ',\n')],
  ['a title', `Orders\n${CLEAN}`],
  ['details of the export', `Name,Orders\nExported,2024-05-01\n\n${CLEAN}`],
  ['a row of group names', `Who,,What,\n${CLEAN}`],
  ['a code fence', `\`\`\`csv\n${CLEAN}\`\`\`\n`],
  ['other spellings of the names', CLEAN.replace('name,zip,unitPrice', 'NAME ,Zip,Unit price')],
  ['tabs', CLEAN.replace(/,(?! )/g, '\t')],
  ['a sep= line', `sep=:\n${CLEAN.replace(/,(?! )/g, ':')}`],
  [
    'spaces after commas',
    'zip, name, unitPrice, due\n01234, Zoë, 1234.5, 2024-03-15\n90210, "Smith, Ann", 2, 2024-01-02',
  ],
  [
    'German habits',
    'Liste\n\nname;zip;unitPrice;due\nZoë;01234;1.234,5;15.03.2024\nSmith, Ann;90210;2;02.01.2024',
  ],
])('a file with %s gives the same inputs', (_name, text) => {
  expect(read(text, ORDER)).toMatchObject({ values: ORDERS, faults: '' });
});

test('without a schema every cell is text, and a title is passed over with a note', () => {
  expect(read('Prices\n\na;b\n1,5;\n007;true')).toMatchObject({
    values: [
      { a: '1,5', b: '' },
      { a: '007', b: 'true' },
    ],
    notes: [{ line: 1 }],
  });
});

test('a single column is not split, and its header is not taken for a title', () => {
  expect(read('prompt\nthis; that\nother\nmore').values[0]).toEqual({ prompt: 'this; that' });
  expect(read('prompt\nHello, you\nBye, you').faults).toMatch(/^2: "you" is in column 2/);
});

test('lines count empty rows and the breaks inside cells', () => {
  expect(read('a,b\r\n\r\n"x\r\ny",1\r\nz,2').lines).toEqual([3, 5]);
});

test.each([
  [z.number(), ['1e3', '-.5', '１２', '1 234.5', '1,234', '0.125'], [1000, -0.5, 12, 1234.5, 1234, 0.125]],
  [z.number(), ['1.234', '2,5'], [1234, 2.5]],
  [z.int(), ['12.0', ''], [12, undefined]],
  [z.number().nullable(), ['', 'NULL'], [null, null]],
  [z.boolean(), ['TRUE', 'no', '1'], [true, false, true]],
  [z.string(), ['', 'null', '1.0'], ['', 'null', '1.0']],
  [z.enum(['a']).optional(), ['a', ''], ['a', undefined]],
  [z.array(z.int()), ['[1, 2]'], [[1, 2]]],
  [z.iso.date(), ['1/31/2024', '1/2/2024'], ['2024-01-31', '2024-01-02']],
  [z.iso.date(), ['2024/1/2', '31 Jan 2024', 'March 5, 2024'], ['2024-01-02', '2024-01-31', '2024-03-05']],
])('cells take the type of their field (%#)', (type, cells, values) => {
  expect(column(type, cells)).toEqual(values);
});

test.each([
  [z.number(), '1.234', '--decimal point for 1.234, or --decimal comma for 1234', { decimal: 'comma' }, 1234],
  [
    z.number(),
    '1,234',
    '--decimal point for 1234, or --decimal comma for 1.234',
    { decimal: 'comma' },
    1.234,
  ],
  [
    z.iso.date(),
    '01/02/2024',
    '--dates dmy for 2024-02-01, or --dates mdy for 2024-01-02',
    { dates: 'mdy' },
    '2024-01-02',
  ],
])('an ambiguous cell needs an option (%#)', (type, cell, choices, options, value) => {
  expect(column(type, [cell])).toBe(`2: x: "${cell}" is ambiguous. Give ${choices}.`);
  expect(column(type, [cell], options)).toEqual([value]);
});

test.each([
  ...['NaN', 'Infinity', 'n/a', '#DIV/0!', '12 kg', '0x10', '10²', '1,2,3'].map((cell) => [cell, z.number()]),
  ...['45366', '2024-02-30', '1/2/24', '3 Foo 2024'].map((cell) => [cell, z.iso.date()]),
  ['maybe', z.boolean()],
  ['a, b', z.array(z.string())],
])('%s is refused', (cell, type) => {
  expect(column(type, [cell])).toContain(`2: x: "${cell}" is not `);
});

test.each([
  ['1234567890123456789', z.number()],
  ['1.234.567.890.123.456,789', z.number()],
  ['1e999', z.number()],
  ['[1234567890123456789]', z.array(z.number())],
])('%s is refused, since it would be rounded', (cell, type) => {
  expect(column(type, [cell])).toMatch(/^2: x: ".*" is refused: .*send it as a string/);
});

test.each([
  ['totals', 'item,kg\na,1\nb,2\nTotal,3', 4],
  ['units', 'item,mass\n,kg\na,1\nb,2', 2],
  ['units', 'item,count,price\n,-,$\na,1,2\nb,2,3', 2],
  ['repeats the header', 'item,kg\na,1\nitem,kg\nb,2', 3],
  ['1 of the header', 'item,kg\na,1\nb,2\nExported today', 4],
])('an odd row (%s) is skipped or kept only when told', (message, text, line) => {
  expect(read(text).faults).toMatch(new RegExp(`^${line}: .*${message}.*--skip-line ${line}`));
  expect(read(text, undefined, { skipLine: [line] }).values).toHaveLength(2);
  expect(read(text, undefined, { keepLine: [line] }).values).toHaveLength(3);
});

test('a column that is there twice, or that the agent refuses, can be skipped', () => {
  const schema = z.strictObject({ name: z.string() });
  expect(() => read('name,Name\na,b', schema)).toThrow(/in.csv:1: Columns 1 and 2 .*--skip-column 2/);
  expect(() => read('name,note\na,b', schema)).toThrow(/in.csv:1: The agent takes no "note"/);
  expect(read('name,Name,note\na,b,c', schema, { skipColumn: ['1', 'note'] }).values).toEqual([
    { name: 'b' },
  ]);
});

describe('a column that matches no property', () => {
  const schema = z.object({ sku: z.string(), quantity: z.int().default(1), coupon: z.string().optional() });

  test.each([
    ['a default', schema, 'sku,qty\na,5', /in.csv:1: "qty" .* default for quantity\. .*--skip-column 2/],
    ['a default, among other properties', schema.loose(), 'sku,qty\na,5', /default for quantity\./],
    [
      'an optional property of nearly its name',
      schema,
      'sku,quantity,cupon\na,5,x',
      /"cupon" .* for coupon\./,
    ],
  ])('is refused when it leaves %s', (_name, type, text, message) => {
    expect(() => read(text, type)).toThrow(message);
  });

  test('is taken when every default has its column, and a default applies when every column matches', () => {
    expect(read('sku,quantity,shelf\na,5,x', schema).values).toEqual([{ sku: 'a', quantity: 5, shelf: 'x' }]);
    expect(read('sku,qty\na,5', schema, { skipColumn: ['qty'] }).values).toEqual([{ sku: 'a' }]);
  });
});

test('"sum" amid the rows is a value', () => {
  expect(read('op,a\nsum,1\nmin,2\nmax,3\nmin,4').faults).toBe('');
});

test('an open quote is reported where it opens', () => {
  expect(read('a,b\n1,2\n3,"x\n4,5').faults).toMatch(/^3: A quote is not closed/);
});
