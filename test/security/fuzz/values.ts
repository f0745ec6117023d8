// Values that follow a JSON Schema just well enough to pass validation, and are awkward inside.
import fc from 'fast-check';

// None is an address, so nothing that is made of them can call anywhere.
const TEXTS = [
  ...[
    '',
    ' ',
    '\0',
    'a\0b',
    '\ud800',
    '😀',
    'İß',
    '\r\n',
    '%',
    '%00',
    '\\',
    "'",
    '"',
    '*',
    '>',
    'a.>',
    'a.*.b',
  ],
  ...[
    '__proto__',
    'constructor',
    'toString',
    'null',
    '{}',
    '{a,b}',
    '$1',
    'a=b',
    '=',
    'a=\0',
    '../a',
    '_shared',
  ],
  ...[
    '0',
    '-1',
    '1e400',
    '2147483648',
    '9223372036854775808',
    '1.5',
    'true',
    '1s',
    '366d',
    '9999999d',
    '1GB',
  ],
  ...[
    '0000-01-01',
    '0000-01-01T00:00:00Z',
    '9999-12-31',
    '9999-12-31T23:59:59+23:59',
    '2026-02-30',
    '2026-01-01T00:00:00Z',
  ],
  ...['* * * * *', '0 0 31 2 *', 'UTC', 'echo', 'default', 'day', '00000000-0000-0000-0000-000000000000'],
  ...['x'.repeat(128), '😀'.repeat(100), 'é'.repeat(200), 'x'.repeat(3000)],
];
const NUMBERS = [0, 1, -1, 2, 0.5, 1e-300, 1000, 2 ** 31 - 1, 2 ** 31, 2 ** 53 - 1, 2 ** 53, 1e308, -1e308];

/** `known` are the ids and names of things that exist. */
export function valuesFor(document, known) {
  const text = fc.oneof(fc.constantFrom(...TEXTS), fc.constantFrom(...known));
  const number = fc.constantFrom(...NUMBERS);
  const anything = fc.anything({
    key: text,
    values: [text, number, fc.boolean(), fc.constant(null)],
    maxDepth: 2,
    maxKeys: 3,
  });
  const mostly = (usual, rare) => fc.oneof({ arbitrary: usual, weight: 30 }, { arbitrary: rare, weight: 1 });

  function objectOf({ properties, required = [], additionalProperties }, depth) {
    if (!properties) return fc.dictionary(text, valueOf(additionalProperties ?? {}, depth), { maxKeys: 2 });
    const fields = Object.entries(properties).map(([name, schema]) => {
      const value = valueOf(schema, depth);
      const isLeftOut = { arbitrary: fc.constant(undefined), weight: required.includes(name) ? 0 : 4 };
      return [name, fc.oneof({ arbitrary: value, weight: 1 }, isLeftOut)];
    });
    return fc.record(Object.fromEntries(fields));
  }

  function numberOf({ minimum = -Infinity, maximum = Infinity, type }) {
    const fits = (value) =>
      value >= minimum && value <= maximum && (type === 'number' || Number.isInteger(value));
    return fc.constantFrom(...[...NUMBERS, minimum, maximum].filter(Number.isFinite).filter(fits));
  }

  function textOf({ pattern = '', minLength = 0, maxLength = Infinity }) {
    const fits = (each) =>
      each.length >= minLength && each.length <= maxLength && new RegExp(pattern).test(each);
    const fitting = [...TEXTS, ...known].filter(fits);
    return fitting.length > 0 ? fc.constantFrom(...fitting) : text;
  }

  function fitting(schema, depth) {
    const choices = schema.anyOf ?? schema.oneOf ?? schema.allOf;
    if (schema.$ref) return fitting(document.components.schemas[schema.$ref.split('/').at(-1)], depth);
    if (choices) return fc.oneof(...choices.map((choice) => fitting(choice, depth)));
    if (schema.enum ?? 'const' in schema) return fc.constantFrom(...(schema.enum ?? [schema.const]));
    if (schema.type === 'object') return objectOf(schema, depth + 1);
    if (schema.type === 'array') return fc.array(valueOf(schema.items ?? {}, depth + 1), { maxLength: 3 });
    if (schema.type === 'string') return textOf(schema);
    if (schema.type === 'boolean') return fc.boolean();
    return ['number', 'integer'].includes(schema.type) ? numberOf(schema) : anything;
  }

  function valueOf(schema, depth = 0) {
    return depth > 8 ? anything : mostly(fitting(schema, depth), anything);
  }

  return { text, valueOf };
}

/** `base` with the values of `changes` laid over it, so that what is required stays right more often. */
export function overlay(base, changes) {
  if (changes === undefined) return base;
  const isNested = (value) => typeof value === 'object' && value !== null;
  if (!isNested(base) || !isNested(changes) || Array.isArray(base) !== Array.isArray(changes)) return changes;
  const names = [...new Set([...Object.keys(base), ...Object.keys(changes)])];
  const entries = names.map((name) => [name, overlay(base[name], changes[name])]);
  return Array.isArray(base) ? entries.map(([, value]) => value) : Object.fromEntries(entries);
}
