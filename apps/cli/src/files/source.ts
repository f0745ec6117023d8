import { readFile, stat } from 'node:fs/promises';
import { LIMITS, SetupError } from '#protocol';
import { messageOf } from '#util/text';
import { assertYamlSize } from '#validation/yaml';
import { printable } from '../terminal.js';

/** A file's text, with "\n" for every line end. */
export interface Source {
  name: string;
  text: string;
}

/** Around text that was copied from a chat or a README. Its lines stay, empty, to keep the count. */
const FENCED = /^(\s*)```\w*(\n[^]*\n)```\s*$/;

export function decode(name: string, bytes: Uint8Array): Source {
  let text: string;
  try {
    text = new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch (error) {
    const advice = 'Save it as UTF-8 (in a spreadsheet, as "CSV UTF-8").';
    throw new SetupError(printable(`Cannot read ${name} as UTF-8 text: ${messageOf(error)}. ${advice}`));
  }
  if (text.trim() === '') throw new SetupError(printable(`${name} is empty.`));
  return { name, text: text.replace(/\r\n?/g, '\n').replace(FENCED, '$1$2') };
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
