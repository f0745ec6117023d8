// One conversation in each of the three APIs, through its maker's own client.
import Anthropic from '@anthropic-ai/sdk';
import OpenAI from 'openai';

export const SQUARE = {
  name: 'square',
  description: 'Squares a number',
  schema: {
    type: 'object',
    properties: { n: { type: 'number' } },
    required: ['n'],
    additionalProperties: false,
  },
};

const openAiAt = ({ url, key }) => new OpenAI({ baseURL: `${url}/openai/v1`, apiKey: key, maxRetries: 0 });
const strictly = (schema) => ({ name: 'answer', schema, strict: true });

/**
 * `ask` gives { text, reasoning, calls: [{ id, name, input }], usage: [input, output], history }, where `history` has the reply
 * added as the client would add it. `onEvent` gets the events of a stream.
 */
export const APIS = {
  chat: {
    path: '/openai/v1/chat/completions',
    connect: openAiAt,
    body: (text) => ({ messages: [{ role: 'user', content: text }] }),
    image: (data) => ({ type: 'image_url', image_url: { url: `data:image/png;base64,${data}` } }),
    tool: ({ schema, ...tool }) => ({ type: 'function', function: { ...tool, parameters: schema } }),
    format: (schema) => ({ response_format: { type: 'json_schema', json_schema: strictly(schema) } }),
    oneCall: { parallel_tool_calls: false },
    thinking: { reasoning_effort: 'high' },
    results: (results) => results.map(({ id, text }) => ({ role: 'tool', tool_call_id: id, content: text })),
    async ask(client, messages, { stream, onEvent = () => {}, ...rest }) {
      const { completions } = client.chat;
      let streamed = '';
      const { choices, usage } = await (stream
        ? completions
            .stream({ messages, stream_options: { include_usage: true }, ...rest })
            .on('chunk', (chunk) => (streamed += chunk.choices[0]?.delta.reasoning_content ?? ''))
            .on('chunk', onEvent)
            .finalChatCompletion()
        : completions.create({ messages, ...rest }));
      const [{ message }] = choices;
      const { reasoning_content: reasoning = '', role, content, tool_calls } = message;
      return {
        text: message.content ?? '',
        reasoning: stream ? streamed : reasoning,
        calls: (message.tool_calls ?? []).map(({ id, function: call }) => ({
          id,
          name: call.name,
          input: JSON.parse(call.arguments),
        })),
        usage: [usage.prompt_tokens, usage.completion_tokens],
        history: [...messages, { role, content, tool_calls }],
      };
    },
  },

  responses: {
    path: '/openai/v1/responses',
    connect: openAiAt,
    body: (text) => ({ input: text }),
    image: (data) => ({ type: 'input_image', image_url: `data:image/png;base64,${data}` }),
    tool: ({ schema, ...tool }) => ({ type: 'function', ...tool, parameters: schema }),
    format: (schema) => ({ text: { format: { type: 'json_schema', ...strictly(schema) } } }),
    oneCall: { parallel_tool_calls: false },
    thinking: { reasoning: { effort: 'high' } },
    results: (results) =>
      results.map(({ id, text }) => ({ type: 'function_call_output', call_id: id, output: text })),
    async ask(client, input, { stream, onEvent = () => {}, ...rest }) {
      let response;
      if (!stream) response = await client.responses.create({ input, ...rest });
      else
        for await (const event of await client.responses.create({ input, stream, ...rest })) {
          onEvent(event);
          response = event.response ?? response;
        }
      const { id, output, usage } = response;
      const textsOf = (field) => output.flatMap((item) => item[field] ?? []).map(({ text }) => text);
      return {
        id,
        text: textsOf('content').join(''),
        reasoning: textsOf('summary').join(''),
        calls: output.flatMap(({ call_id: id, name, arguments: json }) =>
          json ? { id, name, input: JSON.parse(json) } : [],
        ),
        usage: [usage.input_tokens, usage.output_tokens],
        history: [...input, ...output],
      };
    },
  },

  anthropic: {
    path: '/anthropic/v1/messages',
    connect: ({ url, key }) => new Anthropic({ baseURL: `${url}/anthropic`, apiKey: key, maxRetries: 0 }),
    body: (text) => ({ messages: [{ role: 'user', content: text }], max_tokens: 100 }),
    image: (data) => ({ type: 'image', source: { type: 'base64', media_type: 'image/png', data } }),
    tool: ({ schema, ...tool }) => ({ ...tool, input_schema: schema }),
    format: (schema) => ({ output_config: { format: { type: 'json_schema', schema } } }),
    oneCall: { tool_choice: { type: 'auto', disable_parallel_tool_use: true } },
    thinking: { thinking: { type: 'enabled', budget_tokens: 2048 } },
    results: (results) => [
      {
        role: 'user',
        content: results.map(({ id, text }) => ({ type: 'tool_result', tool_use_id: id, content: text })),
      },
    ],
    async ask(client, messages, { stream, onEvent = () => {}, ...rest }) {
      const request = { messages, max_tokens: 8000, ...rest };
      const { content, usage } = await (stream
        ? client.messages
            .stream(request)
            .on('streamEvent', (event) => onEvent(structuredClone(event)))
            .finalMessage()
        : client.messages.create(request));
      const cached = usage.cache_read_input_tokens + usage.cache_creation_input_tokens;
      return {
        text: content.map(({ text }) => text).join(''),
        reasoning: content.map(({ thinking }) => thinking).join(''),
        calls: content.flatMap(({ id, name, input }) => (input ? { id, name, input } : [])),
        usage: [usage.input_tokens + cached, usage.output_tokens],
        history: [...messages, { role: 'assistant', content }],
      };
    },
  },
};

export const API_NAMES = Object.keys(APIS);

export const user = (content) => [{ role: 'user', content }];

/** A client of one API, for whoever has the key. `say` takes a text, or a whole history. */
export function clientOf(name, at) {
  const api = APIS[name];
  const sdk = api.connect(at);
  const say = (said, options) =>
    api.ask(sdk, typeof said === 'string' ? user(said) : said, { model: 'default', ...options });
  return {
    ...api,
    sdk,
    say,
    /** Runs the calls of `square`, and gives each reply. */
    async loop(said, options) {
      const withTool = { tools: [api.tool(SQUARE)], ...options };
      const replies = [await say(said, withTool)];
      for (let [last] = replies; last.calls.length > 0; last = replies.at(-1)) {
        const results = last.calls.map(({ id, input: { n } }) => ({ id, text: String(n * n) }));
        replies.push(await say([...last.history, ...api.results(results)], withTool));
      }
      return replies;
    },
  };
}

/** For the stand-in: two calls at once, and then their results in words. */
export const squares =
  (extra) =>
  ({ messages }) => {
    const results = messages
      .filter(({ role }) => role === 'tool')
      .map(({ content }) => content.match(/\d+/)[0]);
    if (results.length > 0) return `They are ${results.join(' and ')}.`;
    return {
      text: 'Let me see.',
      toolCalls: [2, 3].map((n) => ({ name: 'square', arguments: { n } })),
      ...extra,
    };
  };
