import { inspect } from 'node:util';
import fc from 'fast-check';
import { CredentialRedactor } from './index.js';

const VALUE = String.raw`Zq8 "pä/ss"+w\rd?&'7~>>Kx`;
const redactor = CredentialRedactor.of([VALUE]);
const base64 = (text, encoding = 'base64') => Buffer.from(text).toString(encoding);

test.each([
  ['as it is', VALUE],
  ['in JSON', JSON.stringify(VALUE).slice(1, -1)],
  ['in JSON twice', JSON.stringify(JSON.stringify(VALUE).slice(1, -1)).slice(1, -1)],
  ["in Python's JSON", String.raw`Zq8 \"p\u00e4/ss\"+w\\rd?&'7~>>Kx`],
  ["in Python's repr", String.raw`Zq8 "pä/ss"+w\\rd?&\'7~>>Kx`],
  ["in Python's bytes", 'Zq8 "p\\xc3\\xa4/ss"+w\\\\rd?&\\\'7~>>Kx'],
  ['inspected', inspect(VALUE).slice(1, -1)],
  ['as a part of a URL', encodeURIComponent(VALUE)],
  ['in a whole URL', encodeURI(VALUE)],
  ['in a form', new URLSearchParams({ a: VALUE }).toString().slice(2)],
  ["by Python's quote", 'Zq8%20%22p%C3%A4/ss%22%2Bw%5Crd%3F%26%277~%3E%3EKx'],
  ["as a URL's password", Object.assign(new URL('https://a'), { password: VALUE }).password],
  ['in base64', base64(VALUE)],
  ['in hex', base64(VALUE, 'hex')],
  ['as a Buffer', inspect(Buffer.from(VALUE)).slice('<Buffer '.length, -1)],
  ["as a Buffer's JSON", JSON.stringify([...Buffer.from(VALUE)]).slice(1, -1)],
])('a value is found %s', (_how, spelling) => {
  expect(redactor.text(`x${spelling}y`)).toBe('x[credential]y');
  expect(redactor.pathIn(JSON.stringify({ a: [1, `x${spelling}y`] }), 'result')).toBe('result.a[1]');
});

test.each(['', 'a:', 'ab:', 'abc:'])('a value is found within the base64 of %j and itself', (user) => {
  for (const encoding of ['base64', 'base64url']) {
    const redacted = redactor.text(base64(`${user}${VALUE}:`, encoding));
    expect(redacted).toMatch(/^.{0,6}\[credential\].{0,6}$/);
  }
});

test('what is left of a value that was cut short is found', () => {
  expect(redactor.text(`a ${VALUE.slice(0, 12)}…`)).toBe('a [credential]…');
  expect(redactor.text(`…${VALUE.slice(5)} b`)).toBe('…[credential] b');
});

describe('an excerpt', () => {
  const token = `pay_Zq81Lm${'Xw7Tk2Rb9'.repeat(6)}Vd3`;
  const nearlyJson = '{"id":"Zq81LmXw7Tk2","key":Rb9Vd3Hn5Jc8Ys4Pf6}';
  const known = CredentialRedactor.of([token, nearlyJson]);
  const errorOf = (fail) => {
    try {
      return fail();
    } catch (error) {
      return error.message;
    }
  };

  test.each([
    [`${token}\n{}`, '"[credential]"...'],
    [`{"a":1,"token": ${token}}`, '...","token": [credential]"...'],
    [`["${token}",x]`, '..."[credential]",x]"'],
    [nearlyJson, '..."[credential]"...'],
    [`<!DOCTYPE html>${token}`, '"<!DOCTYPE "...'],
  ])('that JSON.parse quotes of %j becomes %s', (text, excerpt) => {
    const message = errorOf(() => JSON.parse(text));
    expect(known.text(message)).toContain(`, ${excerpt} is not valid JSON`);
    expect(JSON.parse(known.text(JSON.stringify(message)))).toBe(known.text(message));
  });

  test("is found in Node's errors, in a long Buffer or string, and around a gap", () => {
    expect(known.text(errorOf(() => Buffer.alloc(token)))).toContain("'[credential]...");
    expect(known.text(inspect(Buffer.from(token)))).toBe('<Buffer [credential] ... 17 more bytes>');
    expect(known.text(inspect(token, { maxStringLength: 5 }))).toBe("'[credential]'... 62 more characters");
    expect(known.text(`${token.slice(0, 6)}...${token.slice(-30)}`)).toBe('[credential]...[credential]');
  });

  test('of anything else stays', () => {
    const text = 'Please pay... or not… f(...rest)';
    expect(known.text(text)).toBe(text);
  });
});

test('each line of a private key is found', () => {
  const line = 'MIIEvQIBADANBgkqhkiG9w0BAQEFAASC';
  const key = CredentialRedactor.of([`-----BEGIN KEY-----\r\n${line}\r\n-----END KEY-----\r\n`]);
  expect(key.text(`> ${line}`)).toBe('> [credential]');
});

test("a short value counts only as a word, and not as a field's name or a number", () => {
  const short = CredentialRedactor.of(['code', '1234']);
  expect(short.text(String.raw`code, decoded a%3Acode\ncode 12345`)).toBe(
    String.raw`[credential], decoded a%3A[credential]\n[credential] 12345`,
  );
  expect(short.data({ code: 1234 })).toEqual({ code: 1234 });
  expect(short.pathIn('{"code":1234,"a":"decoded"}', 'result')).toBeUndefined();
  expect(short.pathIn('{"pin":"1234"}', 'result')).toBe('result.pin');
});

test("a value is found as a field's name, and no path shows it", () => {
  expect(redactor.data({ [VALUE]: 1 })).toEqual({ '[credential]': 1 });
  expect(redactor.pathIn(JSON.stringify({ [VALUE]: 1 }), 'result')).toBe('result.[credential]');
});

test('past its capacity, the value that was read longest ago is left out', () => {
  const known = ['first-one', 'second-one', 'first-one', 'third-one'].reduce(
    (all, value) => all.with(value, 2),
    new CredentialRedactor(),
  );
  expect(known.text('first-one second-one third-one')).toBe('[credential] second-one [credential]');
});

test('a value that nearly matches everywhere is still found', async () => {
  const value = `${'a'.repeat(8000)}b`;
  const redacted = await CredentialRedactor.of([value]).longText(`${'a'.repeat(500_000)}b`);
  expect(redacted).toBe(`${'a'.repeat(492_000)}[credential]`);
});

test('text in pieces comes out as it would whole, however it is split', () => {
  const known = CredentialRedactor.of(['abababcd-key']);
  const parts = fc.array(fc.constantFrom('abababcd-key', 'ab', 'abababcd-', ' ', 'y'));
  fc.assert(
    fc.property(parts, fc.infiniteStream(fc.integer({ min: 1, max: 20 })), (given, sizes) => {
      let [rest, out, held] = [given.join(''), '', ''];
      for (const size of sizes) {
        if (!rest) break;
        const piece = known.piece(held + rest.slice(0, size), '');
        [rest, out, held] = [rest.slice(size), out + piece.ready, piece.held];
      }
      expect(out + held).toBe(given.join('').replaceAll('abababcd-key', '[credential]'));
    }),
  );
});

test('the rest of a value whose start had to be sent is still found', () => {
  const known = CredentialRedactor.of(['abababcd-key']);
  expect(known.piece('ab', 'ab')).toEqual({ ready: '', held: 'ab', sent: 'ab' });
  expect(known.piece('ababcd-key.', 'ab')).toEqual({ ready: '[credential].', held: '', sent: '' });
});
