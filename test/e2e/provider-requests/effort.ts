import { say } from '../../support/models.js';
import { NOTE, rig } from './rig.js';

/** How much each model thinks when it is asked for none, low, medium and high, under a cap of 10,000. */
const NEAREST = {
  'openai-gpt-4o': ['none', 'none', 'none', 'none'],
  'openai-o3': ['low', 'low', 'medium', 'high'],
  'openai-gpt-5': ['minimal', 'low', 'medium', 'high'],
  'openai-gpt-5-pro': ['high', 'high', 'high', 'high'],
  'openai-gpt-5.6': ['none', 'low', 'medium', 'high'],
  'openai-gpt-6': ['low', 'low', 'medium', 'high'],
  'azure-prod': ['minimal', 'low', 'medium', 'high'],
  'azure-gpt-6': ['none', 'none', 'none', 'none'],
  'azure-gpt-4o': ['low', 'low', 'medium', 'high'],
  'anthropic-claude-3-5-haiku': ['none', 'none', 'none', 'none'],
  'anthropic-claude-sonnet-4-20250514': ['none', 1024, 4096, 5000],
  'anthropic-claude-sonnet-4-5': ['none', 1024, 4096, 5000],
  'anthropic-claude-sonnet-5': ['none', 'low', 'medium', 'high'],
  'anthropic-claude-opus-5-5': ['low', 'low', 'medium', 'high'],
  'google-gemini-2.0-flash': ['none', 'none', 'none', 'none'],
  'google-gemini-2.5-flash': ['none', 1024, 4096, 5000],
  'google-gemini-2.5-pro': [128, 1024, 4096, 5000],
  'google-gemini-3-flash': ['minimal', 'low', 'medium', 'high'],
  'google-gemini-3-pro': ['low', 'low', 'high', 'high'],
  'zai-glm-4.7': ['none', 'high', 'high', 'high'],
  'zai-glm-5.3': ['low', 'low', 'high', 'high'],
  'ollama-llama3.2': ['none', 'none', 'none', 'none'],
  'ollama-qwen3': ['none', 'low', 'medium', 'high'],
  'ollama-gpt-oss': ['low', 'low', 'medium', 'high'],
  'local-qwen3': ['none', 'high', 'high', 'high'],
  'local-groq': ['low', 'low', 'medium', 'high'],
  'local-deepseek-v4': ['none', 'low', 'medium', 'high'],
  'local-prod': ['minimal', 'low', 'medium', 'high'],
  'local-plain': ['none', 'none', 'none', 'none'],
};

const effortOf = async (request) => (await rig.ask(say('Go', request))).sent.effort;

export function effort() {
  test.each(Object.entries(NEAREST))(
    '%s gets the nearest that it has, within the cap: %j',
    async (model, nearest) => {
      const given = [];
      for (const effort of ['none', 'low', 'medium', 'high']) {
        given.push(await effortOf({ model, effort, maxTokens: 10_000, temperature: 0.5 }));
      }
      expect(given).toEqual(nearest);
      expect(new Set(rig.server.requests.map(({ maxTokens }) => maxTokens))).toEqual(new Set([10_000]));
      expect(rig.server.calls).toBe(4);
    },
  );

  test.each(Object.entries(NEAREST))('%s thinks least under a small cap, unasked', async (model, [least]) => {
    expect(await effortOf({ model, maxTokens: 500 })).toBe(least);
  });

  test("under a large cap it is the model's own, unless the model's field or the call says", async () => {
    expect(await effortOf({ model: 'openai-gpt-5' })).toBe('medium');
    expect(await effortOf({ model: 'zai-glm-4.7' })).toBe('none');
    expect(await effortOf({ model: 'deep', maxTokens: 500 })).toBe('high');
    expect(await effortOf({ model: 'deep', effort: 'low' })).toBe('low');
  });

  test('Claude gets no budget where it would refuse one', async () => {
    const model = 'anthropic-claude-sonnet-4-5';
    expect(await effortOf({ model, effort: 'high', maxTokens: 1000 })).toBe('none');
    const tools = [{ type: 'function', function: { name: NOTE.name } }];
    const request = { model, ...say('Go'), tools, tool_choice: 'required', reasoning_effort: 'high' };
    rig.server.answer = () => ({ toolCalls: [{ name: NOTE.name }] });
    await rig.gateway.chat.completions.create(request);
    expect(rig.server.requests.map(({ effort }) => effort)).toEqual(['none', 'none']);
  });

  test("a persona's 500 tokens go to its words", async () => {
    rig.server.answer = ({ effort }) => ({
      reasoning: effort === 'none' ? '' : 'Hmm '.repeat(500),
      text: 'Hello.',
    });
    expect((await rig.api.finish({ agent: 'ada', input: 'Hi' })).output).toBe('Hello.');
    expect(rig.server.requests).toMatchObject([{ maxTokens: 500 }]);
  });

  test('it comes from ctx.llm, a YAML agent and the gateway', async () => {
    await rig.flows.finish(`await ctx.llm('a', { model: 'openai-gpt-5', prompt: 'Go', effort: 'low' })`);
    await rig.api.finish({ agent: 'thinker', input: 'Go' });
    for (const reasoning_effort of ['minimal', 'xhigh']) {
      await rig.gateway.chat.completions.create({ model: 'openai-gpt-5.6', ...say('Go'), reasoning_effort });
    }
    expect(rig.server.requests.map(({ effort }) => effort)).toEqual(['low', 'high', 'none', 'high']);
  });
}
