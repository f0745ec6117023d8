import { PROVIDER_KEY } from '../../support/model-server.mjs';
import { inTurn, LOG_TOKEN } from '../../support/models.js';
import { API_NAMES, APIS, SQUARE, user } from './clients.js';
import { MODELS, OWN_KINDS } from './rig.js';

const WEB_SEARCH = {
  responses: { type: 'web_search' },
  anthropic: { type: 'web_search_20250305', name: 'web_search' },
};

export function passThroughTests(rig) {
  describe('a provider that speaks the API', () => {
    const sent = () => rig.server.requests.at(-1);

    test('gets a chat completion with only the model and the cap changed', async () => {
      const body = {
        messages: [{ role: 'user', name: 'ada', content: [{ type: 'text', text: 'Hi' }] }],
        tools: [APIS.chat.tool({ ...SQUARE, strict: true })],
        parallel_tool_calls: false,
        reasoning_effort: 'xhigh',
        logit_bias: { 42: -100 },
        top_k: 5,
        user: 'ada',
      };
      expect((await rig.post(APIS.chat.path, { model: 'gpt-4o', ...body })).status).toBe(200);
      expect(sent().body).toEqual({ ...body, model: 'test-default', max_tokens: 4096 });
      expect(sent().headers.authorization).toBe(`Bearer ${PROVIDER_KEY}`);
    });

    test('is asked again by a translation, if it refuses a chat completion as it was written', async () => {
      rig.server.answer = ({ body }) => (body.store ? { status: 422 } : 'Yes');
      expect((await rig.client('chat').say('Hi', { store: true })).text).toBe('Yes');
    });

    test('gets a request for a response, and stores nothing of it', async () => {
      const body = {
        input: user('Hi'),
        instructions: 'Be brief',
        tools: [{ type: 'apply_patch' }],
        reasoning: { effort: 'low', summary: 'auto' },
        text: { verbosity: 'low' },
        max_output_tokens: 50,
      };
      expect((await rig.post(APIS.responses.path, { model: 'openai', ...body })).status).toBe(200);
      const include = ['reasoning.encrypted_content'];
      expect(sent().body).toEqual({ ...body, model: MODELS.openai, store: false, include });
    });

    test("gets Anthropic's request with its betas and their fields, and the caller gets the reply as it came", async () => {
      const body = {
        max_tokens: 100,
        system: [{ type: 'text', text: 'Be brief', cache_control: { type: 'ephemeral' } }],
        messages: [...user('Hi'), { role: 'assistant', content: 'Well' }],
        tools: [{ type: 'bash_20250124', name: 'bash' }],
        top_k: 5,
        from_next_year: true,
      };
      const message = {
        type: 'message',
        content: [{ type: 'novelty', value: 1 }],
        stop_reason: 'pause_turn',
        usage: { input_tokens: 7, output_tokens: 3 },
      };
      rig.server.answer = () => ({ wire: JSON.stringify(message) });
      const { sdk } = rig.client('anthropic');
      expect(await sdk.beta.messages.create({ model: 'anthropic', betas: ['next-year'], ...body })).toEqual(
        message,
      );
      expect(sent().body).toEqual({ ...body, model: MODELS.anthropic });
      expect(sent().headers).toMatchObject({ 'anthropic-beta': 'next-year', 'x-api-key': PROVIDER_KEY });
      expect((await rig.api.client.get(rig.task.id)).usage).toMatchObject({
        inputTokens: 7,
        outputTokens: 3,
      });
    });

    test.each(['responses', 'anthropic'])(
      'is tried again if its stream of %s fails before any output',
      async (name) => {
        rig.server.answer = inTurn({ text: [], fault: 'error' }, 'Yes');
        const types = [];
        const options = { model: OWN_KINDS[name], stream: true, onEvent: ({ type }) => types.push(type) };
        expect((await rig.client(name).say('Hi', options)).text).toBe('Yes');
        expect(types.filter((type) => /^(message_start|response.created)$/.test(type))).toHaveLength(1);
      },
    );

    test.each(API_NAMES)('gets no credential in %s, in a text or in a call', async (name) => {
      const value = `tok_${name}_0123456789abcdef`;
      await rig.api.client.credentials.put('crm', { value });
      const task = await rig.start({}, `await ctx.credential('crm'); ${LOG_TOKEN}; await at(input.gate)`);
      rig.server.answer = inTurn({ toolCalls: [{ name: 'square', arguments: { n: 2, id: value } }] }, 'Done');
      await rig.client(name, task).loop(`Use ${value}`, { model: OWN_KINDS[name] });
      expect(JSON.stringify(rig.server.requests.map(({ body }) => body))).not.toContain(value);
      expect(sent().messages[1].toolCalls[0].arguments).toMatch(/"n":2,"id":"\[/);
    });

    test("gets no secret in a tool's error", async () => {
      const result = {
        type: 'tool_result',
        tool_use_id: 'a',
        is_error: true,
        content: 'postgres://ada:hunter2pw@db/x',
      };
      const call = { role: 'assistant', content: [{ type: 'tool_use', id: 'a', name: 'square', input: {} }] };
      await rig.client('anthropic').say([...user('Go'), call, ...user([result])], { model: 'anthropic' });
      expect(sent().prompt).toMatch(/^postgres:/);
      expect(sent().prompt).not.toContain('hunter2pw');
    });
  });

  describe.each(Object.keys(WEB_SEARCH))("a provider's own tool, in %s,", (name) => {
    const search = (task, model = OWN_KINDS[name]) =>
      rig.client(name, task).say('Search', { model, tools: [WEB_SEARCH[name]] });

    test("is refused under a task's budget, and under its tenant's", async () => {
      const tenant = `capped-${name}`;
      await rig.api.http('PUT', `/v1/budgets/day?tenant=${tenant}`, { body: { usd: 5 } });
      for (const task of [await rig.start({ budget: { usd: 1 } }), await rig.start({ tenant })])
        await expect(search(task)).rejects.toThrow(/400.*tools\[0\] \(web_search.*a budget cannot bound/);
      expect(rig.server.requests).toEqual([]);
    });

    test('is passed on under no budget, with its cost marked as an estimate, and refused for another provider', async () => {
      await search(rig.task);
      const { usage } = await rig.api.client.get(rig.task.id);
      expect(usage.estimatedUsd).toBe(usage.usd);
      await expect(search(rig.task, 'google')).rejects.toThrow(/400.*tools\[0\] \(web_search.*no such thing/);
    });
  });

  test('Anthropic counts the tokens of its own models, and those of any other are an estimate', async () => {
    const count = (model) =>
      rig.client('anthropic').sdk.messages.countTokens({ model, messages: user('word '.repeat(400)) });
    expect(await count('anthropic')).toEqual({ input_tokens: 503 });
    expect(await count('google')).toEqual({ input_tokens: expect.closeTo(600, -2.5), estimated: true });
    expect(rig.server.requests).toMatchObject([{ body: { model: MODELS.anthropic } }]);
  });
}
