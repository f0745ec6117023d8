import { type CountryCode, findPhoneNumbersInText } from 'libphonenumber-js/max';
import type { Detector } from './detector.js';

/** Figures that would pass for a phone number in some country, alone or with their neighbours. */
const OTHER_FIGURES = new RegExp(
  [
    String.raw`\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b`,
    // An id such as INV-202-555-0143, or #202-555-0143.
    String.raw`(?:[a-z][_-]|#)\d[\d-]*`,
    // An amount, by its currency.
    String.raw`\p{Sc} ?\d[\d.,]*`,
    String.raw`(?<![\d.,])\d{1,3}(?:[., ]\d{3}){1,5}(?:[.,]\d\d)? ?(?:\p{Sc}|(?:usd|eur|gbp|chf)\b)`,
    String.raw`(?<![\d.+/:-])(?:${[
      String.raw`\d{4}-\d\d-\d\d`,
      String.raw`\d\d?[./-]\d\d?[./-]\d{4}`,
      String.raw`\d\d?:\d\d(?::\d\d)?`,
      String.raw`\d+\.\d+`,
      String.raw`\d{1,3}(?:\.\d{1,3}){3}`,
    ].join('|')})(?![./-]?\d)`,
  ].join('|'),
  'giu',
);

/** The library is slow, so it is shown only these. */
const CANDIDATE = /(?<!(?<!\\)\w)[+(]{0,2}\d[\d \u00a0().\-/]{5,100}\d(?!\w)/g;
const HAS_CANDIDATE = new RegExp(CANDIDATE.source);

/** Digits with nothing between them are an id, unless a word like this stands before them. */
const PHONE_LABEL = /(?:tel|phone|mobile|cell|fax|call|whatsapp)[a-z_ ]{0,12}\W{0,4}$/i;
const PHONE_LABEL_CHARS = 30;

/** Finds every number that begins with "+", and those of `countries` without it. */
export function phones(countries: string[]): Detector {
  const origins = countries.length > 0 ? (countries as CountryCode[]) : [undefined];

  return function* (original) {
    if (!HAS_CANDIDATE.test(original)) return;
    const text = original.replace(OTHER_FIGURES, (figure) => ';'.repeat(figure.length));
    for (const { 0: candidate, index } of text.matchAll(CANDIDATE)) {
      const isLabelled = PHONE_LABEL.test(text.slice(Math.max(0, index - PHONE_LABEL_CHARS), index));
      for (const defaultCountry of origins) {
        for (const { startsAt, endsAt } of findPhoneNumbersInText(candidate, { defaultCountry })) {
          const isFormatted = /\D/.test(candidate.slice(startsAt, endsAt));
          if (isFormatted || isLabelled) yield { start: index + startsAt, end: index + endsAt };
        }
        yield;
      }
    }
  };
}
