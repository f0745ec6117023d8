// A made-up team, whose work is pauses. It has a map, a retry, model and tool calls, and an approval.
import { setTimeout as sleep } from 'node:timers/promises';

const TOPICS = ['pricing', 'competitors', 'regulation'];

const report = {
  name: 'market-report',
  description: 'Researches a market, and drafts a report for a person to approve.',
  async run({ market }, ctx) {
    await ctx.llm('plan', { prompt: `Plan a report on ${market}` });
    const tasks = TOPICS.map((topic) => ({ agent: 'researcher', input: { market, topic } }));
    await ctx.map('research', tasks);
    const draft = await ctx.call('draft', { agent: 'writer', input: { market } });
    ctx.emit(draft);
    await ctx.artifacts.put('report.md', draft, { contentType: 'text/markdown' });
    const data = { to: 'board@example.com', subject: `Report on ${market}` };
    const { approved } = await ctx.approve('send', { summary: 'Send the report to the board?', data });
    if (approved) await ctx.step('email', () => sleep(300));
    return { sent: approved };
  },
};

const researcher = {
  name: 'researcher',
  description: 'Searches one topic, and sums it up.',
  concurrency: 2,
  retry: { backoff: '600ms' },
  async run({ topic }, ctx) {
    const search = {
      description: 'Searches the web.',
      run: () => sleep(350 + 40 * topic.length, `12 pages on ${topic}`),
    };
    await ctx.llm('find', { prompt: `Research ${topic}`, tools: { search } });
    ctx.log(`Read 12 pages on ${topic}`, { topic });
    if (topic === 'competitors' && ctx.task.attempt === 1)
      throw new Error('The filings service answered 503');
    return { topic, sources: 12 };
  },
};

const writer = {
  name: 'writer',
  description: 'Turns findings into prose.',
  run: async ({ market }, ctx) => (await ctx.llm('write', { prompt: `Write about ${market}` })).text,
};

export default [report, researcher, writer];
