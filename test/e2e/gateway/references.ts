import { createOpenAI } from '@ai-sdk/openai';
import { generateText, jsonSchema, stepCountIs, streamText } from 'ai';
import { KEY } from '../../support/stack.js';
import { SQUARE, squares, user } from './clients.js';

export function referenceTests(rig) {
  const contents = () => rig.server.requests.at(-1).messages.map(({ content }) => content);
  const follow = (task, id, said = 'And?') =>
    rig.client('responses', task).say(said, { previous_response_id: id });

  describe.each(['openai', 'anthropic', 'google'])('on %s', (model) => {
    test('previous_response_id brings the whole chain, without its instructions', async () => {
      rig.server.answer = squares({ reasoning: 'Two calls.' });
      const client = rig.client('responses');
      const options = { model, tools: [client.tool(SQUARE)], ...client.thinking };
      const first = await client.say('Go', { ...options, instructions: 'Only now' });
      const results = client.results(first.calls.map(({ id }, index) => ({ id, text: `${index + 4}` })));
      const second = await client.say(results, { ...options, previous_response_id: first.id, stream: true });
      expect(second.text).toBe('They are 4 and 5.');
      await client.say('Thanks', { ...options, previous_response_id: second.id });
      expect(contents().join('|')).toMatch(/^Go\|Let me see\.\|.*4.*\|.*5.*\|They are 4 and 5\.\|Thanks$/);
      expect(rig.server.requests.map(({ system }) => system)).toEqual(['Only now', '', '']);
    });

    test.each([generateText, streamText])(
      "the AI SDK's item references are resolved (%#)",
      async (generate) => {
        rig.server.answer = squares({ reasoning: 'Two calls.' });
        const bodies = [];
        const openai = createOpenAI({
          baseURL: `${rig.api.url}/openai/v1`,
          apiKey: rig.task.key,
          fetch: (url, init) => (bodies.push(init.body), fetch(url, init)),
        });
        const tools = { square: { inputSchema: jsonSchema(SQUARE.schema), execute: ({ n }) => n * n } };
        const result = await generate({
          model: openai(model),
          prompt: 'Go',
          tools,
          stopWhen: stepCountIs(3),
        });
        expect(await result.text).toBe('They are 4 and 9.');
        expect(bodies[1]).toContain('item_reference');
        expect(contents()[1]).toBe('Let me see.');
      },
    );
  });

  test("G15: a later task of the agent may go on from a reply, but not another tenant's, agent's or subject's", async () => {
    const { id, history } = await rig
      .client('responses', await rig.start({ subject: 'ada' }))
      .say('My code is 4711');
    await follow(await rig.start({ subject: 'ada' }), id);
    expect(contents()).toEqual(['My code is 4711', 'ok', 'And?']);

    rig.server.reset();
    for (const request of [
      { subject: 'tom' },
      {},
      { subject: 'ada', tenant: 'other' },
      { subject: 'ada', agent: 'one-slot' },
    ]) {
      const task = await rig.start(request);
      await expect(follow(task, id)).rejects.toMatchObject({ status: 400, param: 'previous_response_id' });
      const reference = [{ type: 'item_reference', id: history[1].id }, ...user('And?')];
      await expect(rig.client('responses', task).say(reference)).rejects.toMatchObject({
        param: 'input[0].id',
      });
    }
    expect(rig.server.requests).toEqual([]);
  });

  test('what was not kept, or has been erased, is refused with its cause', async () => {
    const unstored = await rig.client('responses').say('Hi', { store: false });
    await expect(follow(rig.task, unstored.id)).rejects.toThrow('`store: false`');
    const ofAdmin = await rig.client('responses', { key: KEY }).say('Hi');
    await expect(follow({ key: KEY }, ofAdmin.id)).rejects.toThrow("no attempt's token");
    await expect(follow(rig.task, 'resp_from_openai')).rejects.toThrow('"resp_from_openai" was not found');

    const task = await rig.start({ subject: 'eve' });
    const { id } = await rig.client('responses', task).say('Hi');
    task.open();
    await task.end();
    await rig.api.http('DELETE', '/v1/subjects/eve');
    await expect(follow(await rig.start({ subject: 'eve' }), id)).rejects.toThrow('was not found');
  });
}
