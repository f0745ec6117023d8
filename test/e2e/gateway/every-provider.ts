import { png } from '../../support/media.mjs';
import { inTurn, latch } from '../../support/models.js';
import { API_NAMES, SQUARE, squares, user } from './clients.js';
import { KINDS, OWN_KINDS } from './rig.js';

const SUM = {
  type: 'object',
  properties: { sum: { type: 'number' } },
  required: ['sum'],
  additionalProperties: false,
};
const PAIRS = API_NAMES.flatMap((name) => KINDS.map((kind) => [name, kind]));
const TRANSLATED = PAIRS.filter(
  ([name, kind]) => name === 'chat' || (kind !== OWN_KINDS[name] && kind !== 'azure'),
);

const sse = (...deltas) =>
  deltas.map((choice) => `data: ${JSON.stringify({ choices: [{ index: 0, ...choice }] })}\n\n`);
const callDelta = (index, fields, id) => ({ delta: { tool_calls: [{ index, id, function: fields }] } });

export function everyProviderTests(rig) {
  describe.each(PAIRS)('the API %s on %s', (name, model) => {
    test.each([false, true])(
      'runs parallel tools with thinking, and is charged (stream: %s)',
      async (stream) => {
        const { server, api, task } = rig;
        server.answer = squares({ reasoning: 'Two calls.' });
        const client = rig.client(name);
        const [first, last] = await client.loop('Square 2 and 3', { model, stream, ...client.thinking });

        expect(first).toMatchObject({
          text: 'Let me see.',
          calls: [{ input: { n: 2 } }, { input: { n: 3 } }],
        });
        expect(last.text).toBe('They are 4 and 9.');
        // OpenAI keeps its reasoning to itself.
        expect(first.reasoning).toBe(model === 'openai' || model === 'azure' ? '' : 'Two calls.');
        // The stand-in refuses a call that comes back without its signature, and a second try would show here.
        expect(server.requests.map(({ effort }) => effort === 'none')).toEqual([false, false]);
        expect(JSON.stringify(server.requests[1].body)).toMatch(
          /Two calls\.|(encrypted_content|thoughtSignature)":"/,
        );
        expect(JSON.stringify(server.requests[1].body)).not.toContain('skip_thought_signature');
        const { inputTokens, outputTokens } = server;
        expect([0, 1].map((side) => first.usage[side] + last.usage[side])).toEqual([
          inputTokens,
          outputTokens,
        ]);
        expect((await api.client.get(task.id)).usage).toMatchObject({ inputTokens, outputTokens });
      },
    );

    test('takes an image, and answers by a schema', async () => {
      rig.server.answer = () => '{"sum": 5}';
      const client = rig.client(name);
      const image = client.image(png(20, 10).toString('base64'));
      const reply = await client.say(user([image]), { model, ...client.format(SUM) });
      expect(JSON.parse(reply.text)).toEqual({ sum: 5 });
      const { media, body } = rig.server.requests.at(-1);
      expect(media).toMatchObject([{ mediaType: 'image/png' }]);
      expect(JSON.stringify(body)).toMatch(/sum\\?":/);
    });
  });

  describe.each(TRANSLATED)('what the API %s demands of a reply from %s', (name, model) => {
    const call = (n) => ({ toolCalls: [{ name: 'square', arguments: { n } }] });

    test('strict arguments fit their schema, or the call fails', async () => {
      const client = rig.client(name);
      const options = { model, tools: [client.tool({ ...SQUARE, strict: true })] };
      rig.server.answer = inTurn(call('two'), call(2));
      expect((await client.say('Go', options)).calls).toMatchObject([{ input: { n: 2 } }]);
      if (model !== 'google')
        expect(JSON.stringify(rig.server.requests[0].body.tools)).toContain('"strict":true');
      rig.server.answer = () => call('two');
      await expect(client.say('Go', { ...options, stream: true })).rejects.toThrow(
        'arguments.n: must be number',
      );
    });

    test.each([false, true])('with no parallel calls there is one (stream: %s)', async (stream) => {
      rig.server.answer = squares();
      const client = rig.client(name);
      const replies = await client.loop('Go', { model, stream, ...client.oneCall });
      expect(replies.map(({ calls }) => calls.length)).toEqual([1, 0]);
      const isTold = /parallel_tool_calls":false|disable_parallel_tool_use":true/.test(
        JSON.stringify(rig.server.requests[0].body),
      );
      expect(isTold).toBe(!['google', 'zai', 'ollama'].includes(model));
    });
  });

  describe.each(API_NAMES)('the API %s', (name) => {
    test('streams reasoning and arguments as they come, and one call after another', async () => {
      const [sawReasoning, sawArguments] = [latch(), latch()];
      async function* wire() {
        yield* sse({ delta: { reasoning_content: 'Hmm' } });
        await sawReasoning;
        yield* sse(callDelta(0, { name: 'square', arguments: '{"n":1' }, 'a'));
        await sawArguments;
        yield* sse(
          callDelta(1, { name: 'square', arguments: '{"n":' }, 'b'),
          callDelta(0, { arguments: '2}' }),
          { delta: { content: 'Wait.' } },
          callDelta(1, { arguments: '3}' }),
          { delta: {}, finish_reason: 'tool_calls' },
        );
      }
      rig.server.answer = () => ({ wire: wire(), headers: { 'content-type': 'text/event-stream' } });
      const client = rig.client(name);
      const onEvent = (event) => {
        if (JSON.stringify(event).includes('Hmm')) sawReasoning.open();
        if (JSON.stringify(event).includes('{\\"n\\":1')) sawArguments.open();
      };
      expect(
        await client.say('Go', { stream: true, onEvent, tools: [client.tool(SQUARE)], ...client.thinking }),
      ).toMatchObject({
        reasoning: 'Hmm',
        text: 'Wait.',
        calls: [
          { id: 'a', input: { n: 12 } },
          { id: 'b', input: { n: 3 } },
        ],
      });
    });

    test('streams the thinking that a model writes into its text as reasoning', async () => {
      rig.server.answer = () => ({ text: ['<think>So', ' far.</think>', 'Yes.'] });
      const client = rig.client(name);
      expect(await client.say('Go', { stream: true, ...client.thinking })).toMatchObject({
        reasoning: 'So far.',
        text: 'Yes.',
      });
    });

    test('takes JSON out of a code block, and refuses JSON that misses a strict schema', async () => {
      const client = rig.client(name);
      rig.server.answer = () => '```json\n{"sum": 5}\n```';
      expect((await client.say('Go', { model: 'zai', ...client.format(SUM) })).text).toBe('{"sum": 5}');
      rig.server.answer = () => '{"total": 5}';
      await expect(client.say('Again', { model: 'zai', ...client.format(SUM) })).rejects.toMatchObject({
        status: 502,
      });
    });

    test('goes to a fallback of another kind in the middle of a loop', async () => {
      const answer = squares({ reasoning: 'Two calls.' });
      rig.server.answer = (request) =>
        request.kind === 'anthropic' && request.messages.length > 1 ? { status: 401 } : answer(request);
      const client = rig.client(name);
      const replies = await client.loop('Go', { model: 'with-fallback', stream: true, ...client.thinking });
      expect(replies.at(-1).text).toBe('They are 4 and 9.');
      expect(rig.server.requests.map(({ kind }) => kind)).toEqual(['anthropic', 'anthropic', 'openai']);
    });
  });

  test("a program that asks Anthropic's API for no thinking finds the answer in the first block", async () => {
    rig.server.answer = () => ({ reasoning: 'Hmm', text: 'Yes.' });
    const { content } = await rig
      .client('anthropic')
      .sdk.messages.create({ model: 'claude-opus-4-1', max_tokens: 9000, messages: user('Go') });
    expect(content).toEqual([{ type: 'text', text: 'Yes.' }]);
  });

  test('the helper of the Responses client follows a translated stream', async () => {
    rig.server.answer = squares({ reasoning: 'Two calls.' });
    const client = rig.client('responses');
    const stream = client.sdk.responses.stream({
      model: 'default',
      input: 'Go',
      tools: [client.tool(SQUARE)],
    });
    const texts = [];
    stream.on('response.output_text.delta', ({ snapshot }) => texts.push(snapshot));
    const { output } = await stream.finalResponse();
    expect(texts.at(-1)).toBe('Let me see.');
    expect(output.map(({ type }) => type)).toEqual([
      'reasoning',
      'message',
      'function_call',
      'function_call',
    ]);
  });

  test('a custom tool and a namespace reach another provider as functions, and come back as they were', async () => {
    const client = rig.client('responses');
    const tools = [
      {
        type: 'custom',
        name: 'patch',
        format: { type: 'grammar', syntax: 'lark', definition: 'start: "x"' },
      },
      { type: 'namespace', name: 'maths', description: 'Sums', tools: [client.tool(SQUARE)] },
    ];
    const toolCalls = [
      { id: 'a', name: 'patch', arguments: { input: 'x' } },
      { id: 'b', name: 'maths__square', arguments: { n: 2 } },
    ];
    rig.server.answer = inTurn({ toolCalls }, 'Done');
    const { history } = await client.say('Go', { model: 'anthropic', tools, stream: true });
    expect(history.slice(1)).toMatchObject([
      { type: 'custom_tool_call', call_id: 'a', name: 'patch', input: 'x' },
      { type: 'function_call', call_id: 'b', namespace: 'maths', name: 'square' },
    ]);
    const results = [
      { type: 'custom_tool_call_output', call_id: 'a', output: 'ok' },
      ...client.results([{ id: 'b', text: '4' }]),
    ];
    await client.say([...history, ...results], { model: 'anthropic', tools });
    expect(rig.server.requests[1].messages[1].toolCalls).toEqual(
      toolCalls.map((call) => ({ ...call, arguments: JSON.stringify(call.arguments) })),
    );
  });
}
