import { API_NAMES, SQUARE, user } from './clients.js';
import { OWN_KINDS } from './rig.js';

const LONG = 'word '.repeat(10_000);

export function cutReplyTests(rig) {
  describe.each(API_NAMES.flatMap((name) => [OWN_KINDS[name], 'google'].map((model) => [name, model])))(
    'the API %s on %s',
    (name, model) => {
      test.each([false, true])('is an error in a tool call (stream: %s)', async (stream) => {
        const finish = {
          'openai-compatible': 'length',
          openai: 'max_output_tokens',
          anthropic: 'max_tokens',
        };
        rig.server.answer = () => ({
          toolCalls: [{ name: 'square', arguments: { n: 25 } }],
          finish: finish[model] ?? 'MAX_TOKENS',
        });
        const client = rig.client(name);
        const request = { model, stream, tools: [client.tool(SQUARE)] };
        await expect(client.say(user('Square 250'), request)).rejects.toThrow('cut off in a tool call');
      });
    },
  );

  test.each([false, true])(
    'is an error at a cap that the request has not named (stream: %s)',
    async (stream) => {
      rig.server.answer = () => LONG;
      const say = (rest) =>
        rig.client('chat').say(user('Talk'), { model: 'openai-compatible', stream, ...rest });
      await expect(say()).rejects.toThrow("cut off, at the model's maxTokens");
      expect((await say({ max_tokens: 5 })).text).toBe(LONG.slice(0, 20));
    },
  );
}
