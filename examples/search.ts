import { readdir, readFile } from 'node:fs/promises';
import { defineAgent } from 'godmode/sdk';
import MiniSearch from 'minisearch';
import { z } from 'zod';

const MANUAL = new URL('../docs/', import.meta.url);

// A persistent agent's module lives as long as its host, so the index is built once and serves every task.
const index = new MiniSearch<{ id: string; text: string }>({ fields: ['id', 'text'], storeFields: ['text'] });

function put(id: string, text: string): void {
  if (index.has(id)) index.replace({ id, text });
  else index.add({ id, text });
}

export default defineAgent({
  name: 'search',
  description: "Searches God Mode's manual, and any documents that are added to its index.",
  capabilities: ['search'],
  input: z
    .strictObject({
      add: z.array(z.strictObject({ id: z.string(), text: z.string() })).default([]),
      query: z.string().default(''),
      withText: z.boolean().default(false).meta({ description: 'Also gives what each hit says' }),
    })
    .meta({ examples: [{ query: 'idempotency key' }] }),

  async start() {
    for (const page of (await readdir(MANUAL)).filter((name) => name.endsWith('.md'))) {
      const sections = (await readFile(new URL(page, MANUAL), 'utf8')).split(/^#+ /m).slice(1);
      for (const text of sections) put(`${page}: ${text.slice(0, text.indexOf('\n'))}`, text);
    }
  },

  health: () => index.documentCount > 0,

  run({ add, query, withText }) {
    for (const { id, text } of add) put(id, text);
    const hits = index.search(query, { prefix: true, fuzzy: 0.1, boost: { id: 2 } }).slice(0, 3);
    return {
      documents: index.documentCount,
      hits: hits.map(({ id }) => String(id)),
      texts: withText ? hits.map(({ text }) => String(text)) : undefined,
    };
  },
});
