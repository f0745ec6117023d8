import { jsonIssues } from './entries.js';
import { formatOf, readEntries } from './formats.js';
import { decode } from './source.js';

const read = (name, text) => readEntries(decode(name, Buffer.from(text)), formatOf(name)).entries;

test.each([
  ['in.JSONL', '\ufeff{"a": "01"}\r\n  \r\n{"a": {"b": 2}}', [1, 3]],
  ['in.json', '\ufeff[\r\n\t{"a": "01"},\r\n\t{"a":\r\n\t\t{"b": 2}}\r\n]', [2, 4]],
  ['in.yaml', '```yaml\n- a: "01"\n- a: {b: 2}\n```\n', [2, 3]],
  ['in.yml', '\ufeff---\r\n- a: "01"\r\n- a:\r\n    b: 2\r\n---\r\n', [2, 4]],
])('%s gives its items, and the line of each part', (name, text, lines) => {
  const entries = read(name, text);
  expect(entries.map(({ value }) => value)).toEqual([{ a: '01' }, { a: { b: 2 } }]);
  expect(entries.map(({ lineOf }) => lineOf('a.b.missing[0]'))).toEqual(lines);
});

test.each([
  ['in.jsonl', '{}\n{a}\n{}\n[', /2 faults.\nin.jsonl:2: This is not valid JSON.*\nin.jsonl:4: /],
  ['in.json', '[\n1,\nNaN,\n2\n]', /^in.json:3: This is not valid JSON/],
  ['in.json', '{\n"a": 1\n"b": 2}', /^in.json:3: This is not valid JSON/],
  ['in.json', '{}\n{}', /^in.json:2: .*--format jsonl/],
  ['in.json', '{"a": 1,\n"a": 2}', /^in.json:2: This name is used twice/],
  ['in.yaml', 'a: 1\na: 2', /^in.yaml:2: This is not valid YAML/],
  ['in.yaml', 'a: 1\n---\nb: 2', /^in.yaml:2: A second YAML document/],
  ['in.yaml', 'a: 1\nzip: 01234', /^in.yaml:2: 01234 could be text or the number 1234/],
  ['in.jsonl', '[\n{}\n]', /^in.jsonl:1: .*--format json\.$/],
  ['in.yaml', '- a: 1\n\tb: 2', /^in.yaml:2: .*not tabs/],
  ['in.yaml', '- a:\u00a01\n  b: 2', /^in.yaml:1: .*no-break space/],
  ['in.yaml', '- a:\n\u00a0\u00a0\u00a0\u00a0b: 1', /^in.yaml:\d: .*no-break space/],
  ['in.yaml', '- a: 1\n  b: 2\u00a0# two', /^in.yaml:2: .*no-break space/],
  ['in.yaml', '- a: true\u00a0', /^in.yaml:1: .*no-break space/],
  ['in.yaml', '- {a:\u00a01}', /^in.yaml:1: .*no-break space/],
  ['in.yaml', 'a:\n  -\u00a01', /^in.yaml:2: .*no-break space/],
  ['in.json', '[{},\n{"id": 1234567890123456789}]', /^in.json:2: \[1\].id: .*send it as a string/],
  ['in.jsonl', '{}\n{"a": [1e999]}', /^in.jsonl:2: a\[0\]: 1e999 .*send it as a string/],
  ['in.yaml', 'a: 1\nid: 1234567890123456789012345', /^in.yaml:2: id: .*send it as a string/],
  ['in.yaml', '- 0xff\n- 0xffffffffffffffff', /^in.yaml:2: \[1\]: .*send it as a string/],
  ['in.yaml', '1234567890123456789: a', /^in.yaml:1: .*send it as a string/],
  ['in.yaml', '# nothing', /holds no data/],
  ['in.jsonl', '\u001b[2J', /\\x1b\[2J/],
  ['in.csv', ' \n', /in.csv is empty/],
  ['in.csv', [0x61, 0xe9, 0x0a], /Cannot read in.csv as UTF-8/],
  ['in.xlsx', 'PK', /Save a spreadsheet as CSV/],
])('%s with %j is refused', (name, text, message) => {
  expect(() => read(name, text)).toThrow(message);
});

test('what JSON would change is found', () => {
  const [{ value }] = read('in.yaml', 'id: 1.23457E+18\nx: [.nan]\nmole: 6.02e23');
  expect(jsonIssues(value).map(({ path }) => path)).toEqual(['id', 'x[0]']);
  expect(() => read('in.yaml', '&a {self: *a}')).toThrow(
    'in.yaml:1: This is not valid YAML: The alias *a is inside',
  );
});

test('a no-break space within a text, in quotes or in a block is kept', () => {
  const [{ value }] = read('in.yaml', 'a: 5\u00a0kg\nb: "\u00a0x"\nc: |\n  Prix:\u00a05');
  expect(value).toEqual({ a: '5\u00a0kg', b: '\u00a0x', c: 'Prix:\u00a05\n' });
});
