import { once } from 'node:events';
import { request } from 'node:http';
import { API_NAMES, APIS, user } from './clients.js';
import { OWN_KINDS } from './rig.js';

const errorIn = (name, message) => {
  const error = { type: expect.any(String), message: expect.stringMatching(message) };
  return name === 'anthropic' ? { type: 'error', error } : { error: { ...error, code: expect.any(String) } };
};

export function badInputTests(rig) {
  async function expectNothingChanged() {
    expect(rig.server.calls).toBe(0);
    expect(await rig.api.stepsOf(rig.task)).toEqual([]);
  }

  describe.each(API_NAMES)('bad input to the API %s', (name) => {
    const { path, body } = APIS[name];

    test.each(['google', OWN_KINDS[name]])('an unknown field is refused, on %s', async (model) => {
      const answer = await rig.post(path, { model, ...body('Hi'), n_predict: 9999 });
      expect(answer).toMatchObject({ status: 400, body: errorIn(name, 'n_predict: unknown field') });
      await expectNothingChanged();
    });

    test('a stale token, a wrong key and a route that is not served get errors in its format', async () => {
      const unserved = await rig.post(path.replace(/v1\/.*/, 'v1/files'), {});
      expect(unserved).toMatchObject({ status: 404, body: errorIn(name, 'sandbox.env') });
      const wrong = await rig.post(path, body('Hi'), { authorization: 'Bearer sk-wrong' });
      expect(wrong).toMatchObject({ status: 401, body: errorIn(name, 'not known') });
      rig.task.open();
      await rig.task.end();
      expect(await rig.post(path, body('Hi'))).toMatchObject({
        status: 401,
        body: errorIn(name, 'has ended'),
      });
      await expectNothingChanged();
    });

    test('half a request changes nothing', async () => {
      const raw = JSON.stringify(body('Hi'));
      const headers = { authorization: `Bearer ${rig.task.key}` };
      const cut = request(rig.api.url + path, {
        method: 'POST',
        headers: { ...headers, 'content-length': raw.length },
      });
      cut.write(raw.slice(0, 10), () => cut.destroy());
      await once(cut, 'error');
      const answer = await rig.api.http('POST', path, { raw: raw.slice(0, 10), headers });
      expect(answer).toMatchObject({ status: 400, body: errorIn(name, 'not valid JSON') });
      await expectNothingChanged();
    });

    test.each(
      ['cut', 'end', 'error'].flatMap((fault) => [
        [fault, 'google'],
        [fault, OWN_KINDS[name]],
      ]),
    )(
      'half a stream (%s, on %s) ends in an error that the client throws, and is no step',
      async (fault, model) => {
        rig.server.answer = () => ({ text: 'Half of it', fault });
        await expect(rig.client(name).say('Hi', { model, stream: true })).rejects.toThrow(
          /broken_reply|server_error/,
        );
        expect(rig.server.requests).toHaveLength(1);
        expect(await rig.api.stepsOf(rig.task)).toEqual([]);
      },
    );
  });

  const prefill = { messages: [...user('Hi'), { role: 'assistant', content: 'Well' }] };
  const byUrl = {
    messages: user([{ type: 'image', source: { type: 'url', url: 'https://example.com/a.png' } }]),
  };
  test.each([
    ['chat', 'anthropic', { logit_bias: { 1: 1 } }, 'logit_bias'],
    ['chat', 'anthropic', { seed: 7 }, 'seed'],
    ['chat', 'openai', { temperature: 0, reasoning_effort: 'high' }, 'temperature'],
    ['chat', 'zai', { temperature: 1.5 }, 'temperature'],
    ['chat', 'google', { messages: [{ role: 'user', content: 'Hi', mood: 'calm' }] }, 'messages[0].mood'],
    ['responses', 'google', { tools: [{ type: 'apply_patch' }] }, 'tools[0] (apply_patch)'],
    ['responses', 'google', { top_logprobs: 2 }, 'top_logprobs'],
    ['responses', 'openai', { conversation: 'conv_1' }, 'conversation'],
    ['responses', 'openai', { background: true }, 'background'],
    [
      'responses',
      'openai',
      { input: user([{ type: 'input_file', file_id: 'f' }]) },
      'input[0].content[0].file_data',
    ],
    ['responses', 'openai', { input: [] }, 'input'],
    ['anthropic', 'openai', { top_k: 5 }, 'top_k'],
    ['anthropic', 'openai', prefill, 'messages[1] (a prefill)'],
    ['anthropic', 'anthropic', byUrl, 'messages[0].content[0].source'],
  ])('%s on %s refuses by name what it cannot carry (%#)', async (name, model, fields, path) => {
    const answer = await rig.post(APIS[name].path, { model, ...APIS[name].body('Hi'), ...fields });
    expect([answer.status, answer.body.error.message]).toEqual([400, expect.stringContaining(path)]);
    await expectNothingChanged();
  });

  test('a model is described by any name that stands for it', async () => {
    const { models } = rig.client('chat').sdk;
    expect(await models.retrieve('gpt-4o')).toMatchObject({ id: 'gpt-4o', owned_by: 'local' });
    await expect(models.retrieve('defualt')).rejects.toMatchObject({ status: 404, code: 'model_not_found' });
  });
}
