import fc from 'fast-check';
import { split } from './split.js';

test('a message that fits is left whole, and an empty one is none', () => {
  expect(split('x'.repeat(2000))).toEqual(['x'.repeat(2000)]);
  expect(split(' \n ')).toEqual([]);
});

test.each([
  ['a paragraph', 'One two three four five.\n\nSix.\nSeven eight nine ten', 'One two three four five.'],
  ['a line', 'One two three four five\nsix. Seven eight nine ten', 'One two three four five'],
  ['a sentence', 'One two three four five. Six seven eight nine', 'One two three four five.'],
  ['a word', 'One two three four five six seven eighteen', 'One two three four five six seven'],
  ['a whole emoji', `${'x'.repeat(30)}👩‍👩‍👧‍👦 and more`, 'x'.repeat(30)],
])('the cut comes after %s', (_, text, first) => {
  expect(split(text, 40)).toEqual([first, text.slice(first.length).trim()]);
});

test('a code block that is cut goes on in the next part, with its language and indentation', () => {
  expect(split('```py\nif ready:\n    first()\n    second()\n```\nDone.', 40)).toEqual([
    '```py\nif ready:\n    first()\n```',
    '```py\n    second()\n```\nDone.',
  ]);
});

test('every part fits, is well formed, and no character is lost', () => {
  const pieces = [
    'word',
    ' ',
    '\n',
    '. ',
    '😀',
    '語',
    '\u0301',
    '😀\u200d',
    ' '.repeat(90),
    '\u0301'.repeat(90),
  ];
  const textOf = (choices) => fc.array(fc.constantFrom(...choices), { maxLength: 200, size: 'max' });
  const visible = (text) => text.replace(/\s|`|ts/g, '');
  fc.assert(
    fc.property(textOf([...pieces, '``` ', '```ts\n']), (chosen) => {
      const parts = split(chosen.join(''), 80);
      expect(parts.filter((part) => !part || part.length > 80 || !part.isWellFormed())).toEqual([]);
      expect(parts.map((part) => part.trim())).toEqual(parts);
      expect(visible(parts.join(''))).toBe(visible(chosen.join('')));
    }),
    { seed: 1, numRuns: 300 },
  );
});
