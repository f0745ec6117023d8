import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { readSettings } from '#settings';
import { Config } from './config.js';

const folder = mkdtempSync(join(tmpdir(), 'godmode-config-'));
afterAll(() => rmSync(folder, { recursive: true }));

function read(yaml) {
  const file = join(folder, 'godmode.yaml');
  writeFileSync(file, yaml);
  return new Config(readSettings({ GODMODE_CONFIG: file }), 'key', 'secret');
}

test('by default nothing is redacted, and all is kept', () => {
  for (const yaml of ['', 'redact:\nretention:']) {
    expect(read(yaml)).toMatchObject({ redaction: { kinds: [] }, redactsPrompts: false });
    expect(read(yaml).retention).toEqual({});
  }
});

test('periods, kinds and countries are read as people write them', () => {
  const yaml =
    'retention: { tasks: 30 Days, messages: 90min, memories: 7y }\nredact: [EMAIL]\nphoneCountries: [no]';
  expect(read(yaml)).toMatchObject({
    retention: { tasks: 30 * 86_400_000, messages: 90 * 60_000, memories: 7 * 365.25 * 86_400_000 },
    redaction: { kinds: ['email'], phoneCountries: ['NO'] },
  });
});

test.each([
  ['retention:\n  tasks: 3650', ':2: retention.tasks: must be a number and a unit'],
  ['retention: { tasks: 6m }', 'retention.tasks: must be a number and a unit'],
  ['retention: { tasks: 0d }', 'retention.tasks: must be at least'],
  ['retention: { task: 1d }', 'retention.task: unknown field'],
  ['redact: email', 'redact: must be a list'],
  ['redact:\n  - email\n  - ssn', ':3: redact[1]: must be email, phone, card, secret, or { name, pattern }'],
  ['redact:\n  - name: a\n    pattern: (?<=a)b', ":3: redact[0].pattern: must be in RE2's syntax"],
  ['redactPrompts: true', 'redactPrompts: needs "redact"'],
  ['phoneCountries: [UK]', 'phoneCountries[0]: must be the two-letter code'],
])('%j is refused', (yaml, message) => {
  expect(() => read(yaml)).toThrow(message);
});
