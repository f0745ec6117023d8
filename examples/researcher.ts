// Answers a question from God Mode's manual, by searching it. It needs a model: see docs/models.md.
//   npx godmode run researcher '{"question": "What happens when a worker dies?"}' --usd 0.10
import { defineAgent, defineTool } from 'godmode/sdk';
import { z } from 'zod';

const INSTRUCTIONS = `You answer questions about God Mode from its manual.
Search it as often as you need, with different words and with withText. Note each fact that you will rely on, with its page.
If the manual does not say, answer that it does not.`;

const finding = z.object({ fact: z.string(), page: z.string() });

export default defineAgent({
  name: 'researcher',
  description: "Researches a question in God Mode's manual, and answers it with its sources.",
  input: z.object({ question: z.string().min(1) }),

  async run({ question }, ctx) {
    const note = defineTool({
      description: 'Shows a finding to the person who asked, while you go on.',
      input: finding,
      run: ({ fact, page }) => ctx.log(`${fact} (${page})`),
    });

    // Each turn and each search is a step, and all of them spend from the task's budget.
    const { object } = await ctx.llm('research', {
      system: INSTRUCTIONS,
      prompt: question,
      tools: { search: { agent: 'search' }, note },
      schema: z.object({ answer: z.string(), findings: z.array(finding) }),
      maxTurns: 8,
    });
    return object;
  },
});
