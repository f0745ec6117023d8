import { parseYaml } from './yaml.js';

const lines = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join('\n');

function read(text) {
  const { documents, lineAt } = parseYaml(text, { merge: true });
  const [error] = documents.flatMap(({ errors }) => errors);
  return error ? `${lineAt(error.pos[0])}: ${error.message}` : documents[0].toJS();
}

const chain = (first, next) => `- &a0 ${first}\n${lines(200, (n) => `- &a${n + 1} ${next(`*a${n}`)}`)}`;

test.each([
  ['lists that double', chain('[]', (last) => `[${last}, ${last}]`), /aliases stand for more than 16/],
  ['merges that double', chain('{}', (last) => `{ <<: [${last}, ${last}] }`), /aliases stand for more/],
  ['keys that double', chain('[]', (last) => `{ ? [${last}, ${last}] : 1 }`), /aliases stand for more/],
  ['a long text, often', `- &a ${'x'.repeat(1e5)}\n${lines(200, () => '- *a')}`, /^169: Its aliases/],
  [
    'a bomb over many documents',
    lines(20, () => `---\n[&a ${'x'.repeat(1e4)}${', *a'.repeat(100)}]`),
    /aliases/,
  ],
  ['depth by aliases', chain('[]', (last) => `[${last}]`), /nested more than 100/],
  ['deep brackets', '['.repeat(20_000) + ']'.repeat(20_000), /^1: It is nested more than 100/],
  ['deep blocks', `${'- '.repeat(20_000)}a\nb: 1`, /^1: It is nested more than 100/],
  ['a circle', 'a: 1\nb: &b [*b]', /^2: The alias \*b is inside/],
  ['an alias with no anchor', 'a: &a 1\n---\nb: *a', /^3: The alias \*a has no anchor/],
  ['a repeated key', 'a: 1\nb: 2\n"a": 3', /^3: Map keys must be unique/],
])('YAML with %s is refused', (_name, text, message) => {
  expect(read(text)).toMatch(message);
});

test('one anchor may be used by a thousand items', () => {
  const items = read(
    `- &all { agent: a, priority: 1 }\n${lines(1000, (n) => `- { <<: *all, priority: ${n} }`)}`,
  );
  expect([items.length, items.at(-1)]).toEqual([1001, { agent: 'a', priority: 999 }]);
});

test('an alias stands for the last anchor of its name', () => {
  expect(read('[&a 1, *a, &a two, *a, { *a : *a }]')).toEqual([1, 1, 'two', 'two', { two: 'two' }]);
});
