import { readFile, stat } from 'node:fs/promises';
import { LIMITS, SetupError } from '#protocol';
import { messageOf } from '#util/text';
import { textOfFile } from '#validation/text-file';
import { assertYamlSize } from '#validation/yaml';
import { printable } from '../terminal.js';

/** A file's text, with "\n" for every line end. */
export interface Source {
  name: string;
  text: string;
}

export function decode(name: string, bytes: Uint8Array): Source {
  let text: string;
  try {
    text = textOfFile(bytes);
  } catch {
    const advice = 'Save it as UTF-8 (in a spreadsheet, as "CSV UTF-8").';
    throw new SetupError(printable(`Cannot read ${name} as UTF-8 text. ${advice}`));
  }
  if (text.trim() === '') throw new SetupError(printable(`${name} is empty.`));
  return { name, text };
}

async function readYamlBytes(name: string): Promise<Buffer> {
  assertYamlSize((await stat(name)).size, LIMITS.yamlDataBytes);
  const bytes = await readFile(name);
  // A pipe has no size until it has been read.
  assertYamlSize(bytes.length, LIMITS.yamlDataBytes);
  return bytes;
}

export async function readSource(name: string, format?: string): Promise<Source> {
  const bytes = await (format === 'yaml' ? readYamlBytes(name) : readFile(name)).catch((error: unknown) => {
    throw new SetupError(printable(`Cannot read ${name}: ${messageOf(error)}`));
  });
  return decode(name, bytes);
}

export function countLineEnds(text: string): number {
  return text.split('\n').length - 1;
}
