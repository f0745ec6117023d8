// What Claude's models refuse, how they sign their thinking, and what their cache bills.
import { nodesOf } from './gpt.mjs';
import { isSealed, seal, sign } from './signatures.mjs';

const MIN_BUDGET = 1024;
const MIN_CACHED_TOKENS = 1024;
const CONSTRAINTS = ['minimum', 'maximum', 'minLength', 'maxLength', 'maxItems', 'oneOf', 'not'];

const alwaysThinks = (model) => /^claude-(opus-5-5|fable)/.test(model);
const isAdaptive = (model) => /^claude-[a-z]+-(4-[6-9]|5)/.test(model);
const isFifth = (model) => /^claude-[a-z]+-5/.test(model);
const isThinking = ({ type }) => type === 'thinking' || type === 'redacted_thinking';

export const blocksOf = (content = []) =>
  typeof content === 'string' ? [{ type: 'text', text: content }] : content;

/** The tools, the system text and the messages' blocks, in the order of the prompt. */
const promptOf = ({ tools = [], system }, messages) => [
  ...tools,
  ...blocksOf(system),
  ...messages.flatMap(({ content }) => blocksOf(content)),
];
const unmarked = (block) => ({ ...block, cache_control: undefined });

/** The newest models bind a block to all that came before it. */
function signatureOf({ model, body }, before, thinking) {
  const prefix = promptOf(body, before).filter((block) => !isThinking(block));
  return `${sign(thinking)} ${alwaysThinks(model) ? sign(prefix.map(unmarked)) : ''}`;
}

export function thinkingBlocks(request, { reasoning, redacted }) {
  const signature = signatureOf(request, request.body.messages, reasoning);
  return [
    ...(reasoning ? [{ type: 'thinking', thinking: reasoning, signature }] : []),
    ...(redacted ? [{ type: 'redacted_thinking', data: seal('anthropic', redacted) }] : []),
  ];
}

export function claudeEffort({ model, thinking, output_config: output }) {
  if (thinking?.type === 'enabled') return thinking.budget_tokens;
  const thinks = thinking?.type ? thinking.type === 'adaptive' : isFifth(model);
  return thinks ? (output?.effort ?? 'high') : 'none';
}

function* blockProblems(request) {
  const { messages, thinking } = request.body;
  for (const [index, { content }] of messages.entries()) {
    for (const block of blocksOf(content).filter(isThinking)) {
      const expected = signatureOf(request, messages.slice(0, index), block.thinking);
      if (
        block.data ? !isSealed('anthropic', block.data) : !block.signature.startsWith(sign(block.thinking))
      ) {
        yield 'Invalid `signature` in `thinking` block';
      }
      const drops = thinking?.block_binding?.prefix_mismatch_behavior === 'drop_block';
      if (!block.data && block.signature !== expected && !drops) {
        yield 'Invalid `signature` in `thinking` block. The block is bound to a different conversation.';
      }
    }
  }
}

function* thinkingProblems({ model, body, effort, messages }) {
  const { type, budget_tokens: budget, block_binding: binding } = body.thinking ?? {};
  if ((type === 'disabled' && alwaysThinks(model)) || (type === 'enabled' && isFifth(model))) {
    yield `"thinking.type.${type}" is not supported for this model.`;
  }
  if (type === 'adaptive' && !isAdaptive(model)) yield 'adaptive thinking is not supported on this model';
  if (body.output_config?.effort && !isAdaptive(model))
    yield 'This model does not support the effort parameter.';
  if (binding && !alwaysThinks(model)) yield 'thinking.block_binding: Extra inputs are not permitted';
  if (effort !== 'none' && (body.temperature ?? 1) !== 1) {
    yield '`temperature` may only be set to 1 when thinking is enabled.';
  }
  if (type !== 'enabled') return;
  if (budget < MIN_BUDGET)
    yield 'thinking.enabled.budget_tokens: Input should be greater than or equal to 1024';
  if (budget >= body.max_tokens) yield '`max_tokens` must be greater than `thinking.budget_tokens`.';
  if (['any', 'tool'].includes(body.tool_choice?.type)) {
    yield 'Thinking may not be enabled when tool_choice forces tool use.';
  }
  const turn = body.messages.slice(body.messages.findLastIndex(isUsersOwn) + 1);
  if (messages.at(-1).role === 'tool' && !isThinking(blocksOf(turn[0].content)[0])) {
    yield 'When `thinking` is enabled, a final `assistant` message must start with a thinking block.';
  }
}

const isUsersOwn = ({ role, content }) =>
  role === 'user' && blocksOf(content).every(({ type }) => type !== 'tool_result');

function* schemaProblems({ tools = [], output_config: output }) {
  for (const { input_schema: schema } of tools.filter(({ type = 'custom' }) => type === 'custom')) {
    if (schema.type !== 'object') yield "tools.0.custom.input_schema.type: Input should be 'object'";
    if (schema.oneOf || schema.allOf || schema.anyOf) {
      yield 'tools.0.custom.input_schema: input_schema does not support oneOf, allOf, or anyOf at the top level';
    }
  }
  for (const node of nodesOf(output?.format?.schema)) {
    const refused = CONSTRAINTS.find((keyword) => keyword in node);
    if (refused) yield `output_config.format.schema: property '${refused}' is not supported`;
    if (!(node.type ?? node.anyOf ?? node.allOf ?? node.$ref ?? node.enum ?? node.const)) {
      yield 'output_config.format.schema: Empty schema ({}) that accepts any JSON value is not supported.';
    }
    if (node.type === 'object' && node.additionalProperties !== false) {
      yield "output_config.format.schema: 'additionalProperties' must be explicitly set to false";
    }
  }
}

export function claudeProblem(request) {
  const { body, messages } = request;
  const ids = messages.flatMap(({ toolCalls = [] }) => toolCalls.map(({ id }) => id));
  if (ids.some((id) => !/^[\w-]+$/.test(id)))
    return "tool_use.id: String should match pattern '^[a-zA-Z0-9_-]+$'";
  if (body.messages.some(({ role }) => role === 'system')) return 'messages: Unexpected role "system".';
  return [...thinkingProblems(request), ...blockProblems(request), ...schemaProblems(body)][0];
}

/**
 * Gives the parts of `input` that are read from the cache and written to it. A mark stores the prompt up to its block, and
 * the longest prefix that is stored is read.
 */
export function billCache({ model, body }, input, stored) {
  const blocks = promptOf(body, body.messages);
  const marks = blocks.map((block, index) =>
    Boolean(block.cache_control ?? (index === blocks.length - 1 && body.cache_control)),
  );
  const sizes = blocks.map((block) => JSON.stringify(unmarked(block)).length);
  const size = sizes.reduce((sum, each) => sum + each, 0);
  let [key, sizeSoFar, cached, marked] = [model, 0, 0, 0];
  for (const [index, block] of blocks.slice(0, marks.lastIndexOf(true) + 1).entries()) {
    key = sign(key, unmarked(block));
    sizeSoFar += sizes[index];
    const tokens = Math.floor((input * sizeSoFar) / size);
    cached = stored.get(key) ?? cached;
    if (!marks[index] || tokens < MIN_CACHED_TOKENS) continue;
    marked = tokens;
    if (!stored.has(key)) stored.set(key, tokens);
  }
  return { cached, cacheWrite: Math.max(0, marked - cached) };
}
