// The forms that ordinary code gives a value when it puts it into JSON, a URL or a header.
import { DISTINCT_CHARS } from './needle.js';

/** Shorter lines of a value, such as a closing brace, give nothing away. */
const LINE_CHARS = 20;

export const inJson = (text: string) => JSON.stringify(text).slice(1, -1);

const inForm = (text: string) => new URLSearchParams({ text }).toString().slice('text='.length);

const hexOf = (char: string, digits: number) => char.charCodeAt(0).toString(16).padStart(digits, '0');

function escaped(value: string): string[] {
  const json = inJson(value);
  return [
    json,
    inJson(json),
    // As Python and PHP write JSON, and as console.log shows a string within an object.
    json.replace(/[^ -~]/g, (char) => `\\u${hexOf(char, 4)}`),
    json.replaceAll('/', '\\/'),
    json.replaceAll('\\"', '"'),
  ];
}

/** As Python's `repr` shows text, and bytes. */
function inPython(value: string): string[] {
  const text = inJson(value).replaceAll('\\"', '"').replaceAll("'", "\\'");
  const bytes = Buffer.from(text).toString('latin1');
  return [text, bytes.replace(/[^ -~]/g, (char) => `\\x${hexOf(char, 2)}`)];
}

function urlEncoded(value: string): string[] {
  const component = encodeURIComponent(value);
  const strict = component.replace(/[!'()*]/g, (char) => `%${hexOf(char, 2).toUpperCase()}`);
  const url = Object.assign(new URL('http://host'), { password: value, search: `?${value}` });
  // Python's `quote` keeps slashes.
  const encoded = [component, strict, strict.replaceAll('%2F', '/'), inForm(value), encodeURI(value)];
  return [...encoded, url.password, url.search.slice(1)];
}

/** Within longer base64, such as that of `user:value`, it has one of three forms, less the characters at its edges. */
function inBase64(value: string): string[] {
  const bytes = Buffer.from(value);
  const inner = [0, 1, 2].map((offset) =>
    Buffer.concat([Buffer.alloc(offset), bytes])
      .toString('base64')
      .slice(Math.ceil((offset * 4) / 3), Math.floor(((offset + bytes.length) * 4) / 3)),
  );
  return [bytes.toString('base64'), ...inner.filter(({ length }) => length >= DISTINCT_CHARS)].flatMap(
    (text) => [text, text.replaceAll('+', '-').replaceAll('/', '_')],
  );
}

/** In hex, as `console.log` shows a Buffer, and as JSON does. */
function asBytes(value: string): string[] {
  const bytes = Buffer.from(value);
  const hex = bytes.toString('hex');
  return [hex, hex.replace(/..(?!$)/g, '$& '), bytes.join(',')];
}

/** A log is read line by line, so each line of a private key must be known by itself. */
function linesOf(value: string): string[] {
  const lines = value.split('\n').map((line) => line.trim());
  return lines.filter((line) => line.length >= LINE_CHARS && !line.startsWith('-----'));
}

export function spellingsOf(given: string): string[] {
  const value = given.trim().toWellFormed();
  const spellings = [
    value,
    ...escaped(value),
    ...inPython(value),
    ...urlEncoded(value),
    ...inBase64(value),
    // OAuth encodes a client's secret so, before it goes into a Basic header.
    ...inBase64(inForm(value)),
    ...asBytes(value),
    ...linesOf(value),
  ];
  return [...new Set(spellings)].filter(Boolean);
}
