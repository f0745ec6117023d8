import { defineAgent } from 'godmode/sdk';
import { z } from 'zod';

const entriesSchema = z.array(z.object({ term: z.string(), pages: z.array(z.string()) }));

export default defineAgent({
  name: 'glossary',
  description:
    'Looks up terms in the manual, has a person check the findings, and merges them into one file.',
  input: z.strictObject({ terms: z.array(z.string()).min(1) }),

  // The handler runs again from the top after each wait. What has been done is answered from its record.
  async run({ terms }, ctx) {
    const searches = terms.map((query) => ({ agent: 'search', input: { query } }));
    const results = await ctx.map<{ hits: string[] }>('look up', searches, { concurrency: 4 });
    const found = terms.map((term, index) => ({ term, pages: results[index]?.output?.hits ?? [] }));

    // Until someone decides, the task holds no slot and no process.
    const summary = `Publish a glossary of ${terms.length} terms?`;
    const { approved, data, comment } = await ctx.approve('review', { summary, data: found, timeout: '7d' });
    if (!approved) return { published: false, comment };

    const entries = entriesSchema.parse(data).sort((a, b) => a.term.localeCompare(b.term));
    const text = entries.map(({ term, pages }) => `${term}: ${pages.join('; ')}\n`).join('');
    const file = await ctx.artifacts.put('glossary.txt', text, { contentType: 'text/plain' });
    return { published: true, terms: entries.length, file: file.name };
  },
});
