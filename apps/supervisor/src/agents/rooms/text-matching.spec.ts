import { looksLike, phraseMatcher } from './text-matching.js';

test.each([
  ['Krait?', 'krait', true],
  ["@Krait's idea", 'Krait', true],
  ['the Kraits', 'Krait', false],
  ['traité, Krait', 'trait', false],
  ['Professor\n Byte', 'professor byte', true],
  ['Kraitさん', 'Krait', true],
  ['ask Bureaucrat-90000', 'Bureaucrat-9000', false],
  ['costs $5 (or so)', '$5 (', true],
  ['abc', 'a.c', false],
])('%j contains %j: %s', (text, phrase, expected) => {
  expect(phraseMatcher(text)(phrase)).toBe(expected);
});

test.each([
  ['Iumen', 'Lumen', true],
  ['Lurnen', 'Lumen', true],
  ['KRAIT', 'Krait', true],
  ['Bureaucrat 9OOO', 'Bureaucrat-9000', true],
  ['Krait\u3164', 'Krait', true],
  ['Cynthia', 'Synthia', false],
  ['🐍', '🎹', false],
])('%j looks like %j: %s', (name, other, expected) => {
  expect(looksLike(name, other)).toBe(expected);
});
