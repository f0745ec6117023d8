import { appendFileSync, cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { assertCanRecord, assertReleasedFilesUnchanged, freeze, MIGRATIONS } from './releases.js';

test('no released migration, dump or interface has changed', () => assertReleasedFilesUnchanged());

describe('in a copy', () => {
  let root;
  beforeEach(() => {
    root = mkdtempSync(join(tmpdir(), 'godmode-releases-'));
    for (const folder of [MIGRATIONS, 'test/compatibility/databases', 'test/compatibility/released'])
      cpSync(join(__dirname, '../..', folder), join(root, folder), { recursive: true });
  });
  afterEach(() => rmSync(root, { recursive: true }));

  test.each([
    [`${MIGRATIONS}/initial/tasks.ts`, 'make the change in a new migration'],
    ['test/compatibility/databases/0.1.0/dump.sql', 'add a migration'],
    ['test/compatibility/released/openapi.yaml', 'upgrade step in CHANGELOG.md'],
  ])('a change to %s is refused, and so is a recording after it', (file, advice) => {
    appendFileSync(join(root, file), '\n');
    const message = new RegExp(`^${file} is released, and has changed.*${advice}`);
    expect(() => assertReleasedFilesUnchanged(root)).toThrow(message);
    expect(() => assertCanRecord('99.0.0', root)).toThrow(message);
    rmSync(join(root, file));
    expect(() => assertReleasedFilesUnchanged(root)).toThrow(`${file} is released, and is missing`);
  });

  test('a released version is not recorded again', () => {
    expect(() => assertCanRecord('0.1.0', root)).toThrow(/0.1.0 is released.*raise "version"/);
  });

  test('a new migration may change until its release', () => {
    const file = join(root, MIGRATIONS, 'new.ts');
    writeFileSync(file, 'one');
    assertCanRecord('99.0.0', root);
    freeze('99.0.0', root);
    assertReleasedFilesUnchanged(root);
    writeFileSync(file, 'two');
    expect(() => assertReleasedFilesUnchanged(root)).toThrow('new.ts is released, and has changed');
    expect(() => assertCanRecord('99.0.0', root)).toThrow('99.0.0 is released');
  });
});
