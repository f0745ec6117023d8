import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { relative, sep } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { importedMemorySchema, type ImportRequest, LIMITS, SetupError } from '#protocol';
import { formatPath } from '#util/json';
import { formatMegabytes, messageOf } from '#util/text';
import { connect } from '../connect.js';
import { batchesOf } from '../files/batches.js';
import { itemsOf } from '../files/entries.js';
import { assertNoFaults, type Entry, type Fault, faultsAt } from '../files/faults.js';
import { readJson, readJsonLines } from '../files/json.js';
import { readSource, type Source } from '../files/source.js';
import { printable } from '../terminal.js';
import { agentOf, type CollectionOptions, type Filter, memoriesText } from './memory.js';

interface AddOptions extends CollectionOptions {
  source?: string;
  subject?: string;
  importance?: number;
}

/** Room in a request for all but the text. */
const ENVELOPE_BYTES = 8192;
/** Most binary files are not valid UTF-8 either, and are refused for that. */
const BINARY = /\0|^%PDF-/;

/** Not `readSource`, which takes a code fence off a file. Here that is part of the text. */
async function readText(name: string): Promise<string> {
  const refusal = (problem: string) => new SetupError(printable(`${name} ${problem}. Nothing was loaded.`));
  let text: string;
  try {
    text = new TextDecoder('utf-8', { fatal: true }).decode(await readFile(name));
  } catch (error) {
    throw refusal(`cannot be read as UTF-8 text: ${messageOf(error)}`);
  }
  if (BINARY.test(text)) throw refusal('is a binary file. Save it as UTF-8 text or Markdown');
  if (text.trim() === '') throw refusal('is empty');
  if (Buffer.byteLength(JSON.stringify(text)) > LIMITS.payloadBytes - ENVELOPE_BYTES) {
    throw refusal(`is over ${formatMegabytes(LIMITS.payloadBytes)}. Split it`);
  }
  return text;
}

export async function add(files: string[], options: AddOptions): Promise<void> {
  const { subject, importance } = options;
  if (options.source !== undefined && files.length > 1)
    throw new SetupError('--source names one file, so give only one.');
  // All are checked before any is loaded, and read again so that only one is in memory.
  for (const file of files) await readText(file);

  const { memories } = connect(options);
  for (const file of files) {
    const source = options.source ?? relative('.', file).replaceAll(sep, '/');
    const document = { source, text: await readText(file), subject, importance };
    const { chunks, added, removed } = await memories.load(agentOf(options), document);
    console.log(
      printable(
        `${source}: ${chunks} ${chunks === 1 ? 'chunk' : 'chunks'} (${added} new, ${removed} removed)`,
      ),
    );
  }
}

export async function exportAll(options: Filter): Promise<void> {
  const { memories } = connect(options);
  async function* lines(): AsyncGenerator<string> {
    let cursor: string | undefined;
    do {
      const page = await memories.list(agentOf(options), {
        ...options,
        order: 'oldest',
        limit: LIMITS.pageItems,
        cursor,
      });
      yield page.items.map((memory) => `${JSON.stringify(memory)}\n`).join('');
      cursor = page.next ?? undefined;
    } while (cursor);
  }
  await pipeline(lines, process.stdout, { end: false });
}

function entriesIn(source: Source): Entry[] {
  const isOneValue = /^\s*(\[|\{\s*\n)/.test(source.text);
  if (!isOneValue) return readJsonLines(source);
  return itemsOf(readJson(source, 'Put the memories in one list, or each on a line of its own.'));
}

function faultsOf(entry: Entry) {
  const issues = importedMemorySchema.safeParse(entry.value).error?.issues ?? [];
  return faultsAt(
    entry,
    issues.map(({ path, message }) => ({ path: formatPath(path), message })),
  );
}

/** The supervisor keeps a memory whose id it knows, so a line that was edited after an export would be lost. */
async function editsIn(batch: Entry[], options: CollectionOptions): Promise<Fault[]> {
  const agent = agentOf(options);
  const ids = batch.flatMap(({ value }) => (value as ImportRequest).id ?? []);
  const found = ids.length > 0 ? await connect(options).memories.lookUp(agent, ids) : [];
  const stored = new Map(found.filter((each) => each.agent === agent).map((each) => [each.id, each]));
  return batch.flatMap((entry) => {
    const { id = '', content, subject = null } = entry.value as ImportRequest;
    const known = stored.get(id);
    if (!known || (known.content === content && known.subject === subject)) return [];
    const message =
      'is stored with another content or subject. Forget that memory first, or leave the id out';
    return faultsAt(entry, [{ path: 'id', message }]);
  });
}

export async function importAll(file: string, options: CollectionOptions): Promise<void> {
  const entries = entriesIn(await readSource(file));
  assertNoFaults(file, entries.flatMap(faultsOf));
  const edits: Fault[] = [];
  for (const batch of batchesOf(entries)) edits.push(...(await editsIn(batch, options)));
  assertNoFaults(file, edits);

  const { memories } = connect(options);
  for (const batch of batchesOf(entries)) {
    const values = batch.map(({ value }) => value as ImportRequest);
    // So that an import which broke off can simply be run again.
    const idempotencyKey = createHash('sha256')
      .update(JSON.stringify([batch[0]?.lineOf(), values]))
      .digest('hex');
    await memories.rememberAll(agentOf(options), values, { idempotencyKey });
  }
  console.log(`Imported ${memoriesText(entries.length)}.`);
}
