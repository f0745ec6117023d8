// OpenAI's Responses API, which Azure has too.
import { gptEffort, gptObjection, isMadeUp, isReasoningGpt, schemaObjection } from './gpt.mjs';
import { hasLooseToolCall } from './openai.mjs';
import { isSealed, seal } from './signatures.mjs';

const MIN_OUTPUT_TOKENS = 16;
const CHAT_ONLY = ['stop', 'seed', 'presence_penalty', 'frequency_penalty', 'max_tokens'];

const textOf = (content) =>
  Array.isArray(content) ? content.map(({ text }) => text).join('') : (content ?? '');
const isSystem = ({ role }) => role === 'system' || role === 'developer';
const invalid = (message, rest) => ({ type: 'invalid_request_error', message, ...rest });

/** The tools that items of the input offer, each with its namespace. */
const additionalTools = ({ input }) =>
  input
    .flatMap(({ type, tools }) => (type === 'additional_tools' ? tools : []))
    .flatMap((tool) => tool.tools?.map((inner) => ({ ...inner, namespace: tool.name })) ?? tool);

/** A reply's text and calls are items of their own here, and one message elsewhere. */
function readMessages(input) {
  const messages = [];
  for (const item of input) {
    if (item.type === 'function_call' || item.type === 'custom_tool_call') {
      if (messages.at(-1)?.role !== 'assistant') messages.push({ role: 'assistant', content: '' });
      const call = { id: item.call_id, name: item.name, arguments: item.arguments ?? item.input };
      (messages.at(-1).toolCalls ??= []).push(call);
    } else if (item.type === 'function_call_output' || item.type === 'custom_tool_call_output') {
      messages.push({ role: 'tool', content: textOf(item.output), toolCallId: item.call_id });
    } else if (item.role && !isSystem(item)) {
      messages.push({ role: item.role, content: textOf(item.content) });
    }
  }
  return messages;
}

function itemObjection({ kind, body }, item, index) {
  if (item.type === 'item_reference' || (item.type === 'reasoning' && !item.encrypted_content)) {
    return invalid(`Item with id '${item.id}' not found. Items are not persisted when store is false.`);
  }
  if (item.type !== 'reasoning') return undefined;
  if (!isSealed(kind, item.encrypted_content)) {
    return invalid('The encrypted content could not be verified.', { code: 'invalid_encrypted_content' });
  }
  const next = body.input.slice(index).find(({ type }) => type !== 'reasoning');
  if (!['function_call', 'custom_tool_call'].includes(next?.type) && next?.role !== 'assistant') {
    return invalid(`Item '${item.id}' of type 'reasoning' was provided without its required following item.`);
  }
}

function reasoningItem({ kind, body }, reasoning) {
  const isIncluded = body.include?.includes('reasoning.encrypted_content');
  return {
    type: 'reasoning',
    id: 'rs_test',
    summary: [],
    encrypted_content: isIncluded ? seal(kind, reasoning) : undefined,
  };
}

const messageItem = (text) => ({
  type: 'message',
  id: 'msg_test',
  role: 'assistant',
  content: [{ type: 'output_text', text, annotations: [] }],
});

function callItem({ body }, { id, name, arguments: given }) {
  const { type, namespace } = additionalTools(body).find((tool) => tool.name === name) ?? {};
  const call = { call_id: id, status: 'completed', name, namespace };
  return type === 'custom'
    ? { type: 'custom_tool_call', id: `ctc_${id}`, ...call, input: given }
    : { type: 'function_call', id: `fc_${id}`, ...call, arguments: given };
}

const head = (model) => ({ id: 'resp_test', object: 'response', created_at: 1, model });

const ending = ({ usage, finish }) => ({
  status: finish === 'completed' ? finish : 'incomplete',
  incomplete_details: finish === 'completed' ? null : { reason: finish },
  usage: usage && {
    input_tokens: usage.input,
    output_tokens: usage.output,
    total_tokens: usage.input + usage.output,
  },
});

export const responses = {
  route: (path) => path === '/responses' && { operation: 'chat' },
  finishes: { stop: 'completed', length: 'max_output_tokens', tool_calls: 'completed' },
  error: (error) => ({ error: { type: 'server_error', code: 'server_error', ...error } }),
  errorEvent: (error) => ({ type: 'error', sequence_number: 0, ...responses.error(error) }),

  read: (body, { serves }) => ({
    system: [body.instructions, ...body.input.filter(isSystem).map(({ content }) => textOf(content))]
      .filter(Boolean)
      .join('\n'),
    messages: readMessages(body.input),
    tools: [...(body.tools ?? []), ...additionalTools(body)].map(({ name }) => name),
    maxTokens: body.max_output_tokens,
    stream: body.stream === true,
    effort: gptEffort(serves, body.reasoning?.effort),
  }),

  objection(request) {
    const { body, serves, messages } = request;
    const unknown = CHAT_ONLY.find((field) => field in body);
    if (unknown) return invalid(`Unknown parameter: '${unknown}'.`, { code: 'unknown_parameter' });
    if (body.max_output_tokens < MIN_OUTPUT_TOKENS) {
      return invalid("Invalid 'max_output_tokens': integer below minimum value. Expected a value >= 16.");
    }
    if (hasLooseToolCall(messages)) return invalid('No tool output found for function call.');
    if (
      body.include?.includes('reasoning.encrypted_content') &&
      !isReasoningGpt(serves) &&
      !isMadeUp(serves)
    ) {
      return invalid('Encrypted content is not supported with this model.', { param: 'include' });
    }
    const { schema } = body.text?.format ?? {};
    return [
      gptObjection(request, body.reasoning?.effort, 'reasoning.effort'),
      schema && schemaObjection("response_format 'response'", schema),
      ...(body.tools ?? []).map(
        ({ name, parameters }) => parameters && schemaObjection(`function '${name}'`, parameters),
      ),
      ...body.input.map((item, index) => itemObjection(request, item, index)),
    ].find(Boolean);
  },

  whole: (request, reply) => ({
    ...head(request.model),
    output: [
      ...(reply.reasoning ? [reasoningItem(request, reply.reasoning)] : []),
      ...(reply.text ? [messageItem(reply.text)] : []),
      ...reply.toolCalls.map((call) => callItem(request, call)),
    ],
    ...ending(reply),
  }),

  stream(request, write, { reasoning }) {
    let sequence = 0;
    let index = -1;
    const send = (type, fields) =>
      write(`event: ${type}\ndata: ${JSON.stringify({ type, sequence_number: sequence++, ...fields })}\n\n`);
    const add = (item) => send('response.output_item.added', { output_index: ++index, item });
    const finish = (item) => send('response.output_item.done', { output_index: index, item });
    const delta = (of, id, delta) =>
      send(`response.${of}.delta`, { item_id: id, output_index: index, delta });
    let hasText = false;

    send('response.created', { response: head(request.model) });
    if (reasoning) {
      add({ type: 'reasoning', id: 'rs_test', summary: [] });
      finish(reasoningItem(request, reasoning));
    }
    return {
      text(text) {
        if (!hasText) add(messageItem(''));
        hasText = true;
        delta('output_text', 'msg_test', text);
      },
      end(reply) {
        if (hasText) finish(messageItem(reply.text));
        for (const item of reply.toolCalls.map((call) => callItem(request, call))) {
          const field = item.type === 'function_call' ? 'arguments' : 'input';
          add({ ...item, [field]: '', status: 'in_progress' });
          delta(`${item.type}_${field}`, item.id, item[field]);
          finish(item);
        }
        const response = { ...head(request.model), ...ending(reply) };
        send(`response.${response.status}`, { response });
      },
    };
  },
};
