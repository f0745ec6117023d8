// The files that a release froze, with their checksums in released/checksums.json.
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';

const ROOT = join(__dirname, '../..');
const CHECKSUMS = 'test/compatibility/released/checksums.json';

export const [MIGRATIONS] = globSync('apps/**/migrations', {
  cwd: ROOT,
  onlyDirectories: true,
  expandDirectories: false,
}).map((folder) => folder.replace(/\/$/, ''));

/** Each kind's checksums are kept by the path within its folder, so that the folder may move. */
const KINDS = {
  migrations: {
    folder: MIGRATIONS,
    pattern: ['**', '!index.ts', '!**/*.spec.ts'],
    advice: "Users' databases have already run it. Restore it, and make the change in a new migration.",
  },
  databases: {
    folder: 'test/compatibility/databases',
    pattern: '*/*',
    advice: 'It stands for what users have stored. Restore it, and add a migration that makes it open.',
  },
  interface: {
    folder: 'test/compatibility/released',
    pattern: ['openapi.yaml', 'types.d.ts'],
    advice: 'Restore it. A deliberate break is accepted by its upgrade step in CHANGELOG.md.',
  },
};

/** `{ versions, migrations, databases, interface }` */
const readChecksums = (root) => JSON.parse(readFileSync(join(root, CHECKSUMS), 'utf8'));

/** Git may have changed the line ends at checkout. */
const checksumOf = (file) =>
  createHash('sha256').update(readFileSync(file, 'utf8').replaceAll('\r\n', '\n')).digest('hex');

function changesIn(root) {
  const checksums = readChecksums(root);
  return Object.entries(KINDS).flatMap(([kind, { folder, advice }]) => {
    return Object.entries(checksums[kind]).flatMap(([name, checksum]) => {
      const file = join(root, folder, name);
      if (existsSync(file) && checksumOf(file) === checksum) return [];
      return `${folder}/${name} is released, and ${existsSync(file) ? 'has changed' : 'is missing'}. ${advice}`;
    });
  });
}

export function assertReleasedFilesUnchanged(root = ROOT) {
  const changes = changesIn(root);
  if (changes.length > 0) throw new Error(changes.join('\n'));
}

export function assertCanRecord(version, root = ROOT) {
  if (readChecksums(root).versions.includes(version)) {
    throw new Error(
      `${version} is released, so its dump is never recorded again. If the dump no longer opens, add a migration. ` +
        'To record a new release, first raise "version" in package.json.',
    );
  }
  // Otherwise a changed file would be frozen as it is now.
  assertReleasedFilesUnchanged(root);
}

export function freeze(version, root = ROOT) {
  const checksums = { versions: [...readChecksums(root).versions, version] };
  for (const [kind, { folder, pattern }] of Object.entries(KINDS)) {
    const names = globSync(pattern, { cwd: join(root, folder) }).sort();
    checksums[kind] = Object.fromEntries(names.map((name) => [name, checksumOf(join(root, folder, name))]));
  }
  writeFileSync(join(root, CHECKSUMS), `${JSON.stringify(checksums, null, 2)}\n`);
}
