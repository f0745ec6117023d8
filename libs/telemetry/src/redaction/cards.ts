import cardValidator from 'card-validator';
import type { Detector } from './detector.js';

// Not within a word, an id or a fraction. The letter of an escape such as \n is no word.
const BEFORE = String.raw`(?<!(?<!\\)\w|\w-|\d\.)`;
const AFTER = String.raw`(?!\w|-\w|\.\d)`;

// As they are printed on cards. Timestamps begin with 1, and cards do not.
const GROUPINGS = [
  String.raw`[2-6]\d{12,18}`,
  String.raw`[2-6]\d{3}(?:[ \u00a0-]\d{4}){3}`,
  String.raw`[2-6]\d{3}(?:[ \u00a0-]\d{4}){3}[ \u00a0-]\d{3}`,
  String.raw`3\d{3}[ \u00a0-]\d{6}[ \u00a0-]\d{4,5}`,
];

// Candidates may overlap, so that a year before the number does not hide it.
const CANDIDATES = GROUPINGS.map((grouping) => new RegExp(`${BEFORE}(?=(${grouping})${AFTER})`, 'g'));

export const cards: Detector = function* (text) {
  for (const expression of CANDIDATES) {
    for (const { 1: number = '', index: start } of text.matchAll(expression)) {
      const { isValid } = cardValidator.number(number, { luhnValidateUnionPay: true });
      yield isValid ? { start, end: start + number.length } : undefined;
    }
  }
};
