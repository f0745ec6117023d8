// The package's interface as it is now, and as it was stored in released/ for the latest release.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import manifest from '../../package.json';
import { openApiBreaks } from './openapi/breaks.js';
import { contractOf, printContract } from './openapi/contract.js';
import { typeBreaks } from './types/breaks.js';
import { printTypes } from './types/print.js';
import { Declarations } from './types/program.js';

const OPENAPI = join(__dirname, 'released/openapi.yaml');
const TYPES = join(__dirname, 'released/types.d.ts');

/** The built declaration files, by what follows "godmode/" in an import. */
const ENTRIES = Object.entries(manifest.exports)
  .filter(([, { types }]) => types)
  .map(([path, { types }]) => [path.slice('./'.length), join(__dirname, '../..', types)]);
const ENTRY_FILES = ENTRIES.map(([, file]) => file);

const servedContract = async (api) => contractOf((await api.http('GET', '/openapi.json')).body);
const modulesIn = (declarations) =>
  Object.fromEntries(ENTRIES.map(([name, file]) => [name, declarations.moduleOf(file)]));

export async function findOpenApiBreaks(api) {
  return openApiBreaks(parse(readFileSync(OPENAPI, 'utf8')), await servedContract(api));
}

export function findTypeBreaks() {
  const declarations = new Declarations([...ENTRY_FILES, TYPES]);
  return typeBreaks(declarations, TYPES, modulesIn(declarations));
}

/** The other way round, which finds what the stored types leave out. */
function findOmissions() {
  const current = join(__dirname, 'current.d.ts');
  const text = ENTRIES.map(
    ([name, file]) => `export * as ${name} from '${file.replace(/d\.ts$/, 'js')}';`,
  ).join('\n');
  const declarations = new Declarations([TYPES], { [current]: text });
  const stored = [...declarations.exportsOf(declarations.moduleOf(TYPES))].map(([name, { symbol }]) => [
    name,
    symbol,
  ]);
  return typeBreaks(declarations, current, Object.fromEntries(stored));
}

export async function recordInterface(api) {
  writeFileSync(OPENAPI, printContract(await servedContract(api)));
  const declarations = new Declarations(ENTRY_FILES);
  writeFileSync(TYPES, printTypes(declarations, modulesIn(declarations)));
  const differences = [...(await findOpenApiBreaks(api)), ...findTypeBreaks(), ...findOmissions()];
  if (differences.length > 0)
    throw new Error(`What was stored differs from the package:\n${differences.join('\n')}`);
}
