// Gemini's own API, and the rules that hold at its OpenAI-compatible address too.
import { isMadeUp, nodesOf } from './gpt.mjs';
import { isSealed, seal } from './signatures.mjs';

const MAX_TEXTS = 100;
const PLACEHOLDER = 'skip_thought_signature_validator';
const STATUSES = {
  400: 'INVALID_ARGUMENT',
  403: 'PERMISSION_DENIED',
  404: 'NOT_FOUND',
  429: 'RESOURCE_EXHAUSTED',
  503: 'UNAVAILABLE',
};

export const isGemini3 = (model) => /^gemini-[3-9]/.test(model);
export const thoughtSignature = (of) => seal('google', of);

/** `signatures` are those of each reply's first call. */
export function signatureObjection(model, signatures) {
  if (signatures.some((each) => each && each !== PLACEHOLDER && !isSealed('google', each))) {
    return { message: 'Corrupted thought signature.' };
  }
  if (isGemini3(model) && signatures.includes(undefined)) {
    return { message: 'Function call is missing a thought_signature in functionCall parts.' };
  }
}

function thinkingObjection(model, { thinkingLevel: level, thinkingBudget: budget }) {
  if (isMadeUp(model)) return undefined;
  if (level && !isGemini3(model)) return { message: 'Thinking level is not supported for this model.' };
  if ((level === 'minimal' && model.includes('pro')) || (level === 'medium' && /^gemini-3-pro/.test(model))) {
    return { message: `Thinking level ${level.toUpperCase()} is not supported for this model.` };
  }
  if (budget === undefined) return undefined;
  if (!/^gemini-(2\.5|3)/.test(model)) return { message: 'Thinking is not supported by this model.' };
  if (budget < 128 && model.includes('pro')) {
    return { message: `Budget ${budget} is invalid. This model only works in thinking mode.` };
  }
  if (budget > 0 && budget < 512 && model.includes('lite')) {
    return { message: `The thinking budget ${budget} is invalid. Choose a value between 512 and 24576.` };
  }
}

/** `parameters` and `responseSchema` take a small part of OpenAPI's schemas, unlike the fields for JSON Schema. */
function openApiObjection(schema) {
  for (const node of nodesOf(schema)) {
    const unknown = ['additionalProperties', '$ref', '$defs', 'const', 'oneOf'].find((key) => key in node);
    if (unknown) return { message: `Invalid JSON payload received. Unknown name "${unknown}".` };
    if (!node.type && !node.anyOf) return { message: "A schema didn't specify the schema type field." };
    if (node.type === 'object' && Object.keys(node.properties ?? {}).length === 0) {
      return { message: 'properties: should be non-empty for OBJECT type' };
    }
  }
}

const textOf = (parts = []) => parts.map(({ text = '', thought }) => (thought ? '' : text)).join('');
const fieldOf = (parts, field) => parts.flatMap((part) => part[field] ?? []);
const declarationsOf = (body) => fieldOf(body.tools ?? [], 'functionDeclarations');

function readContent({ role, parts }) {
  const results = fieldOf(parts, 'functionResponse').map(({ id, response }) => ({
    role: 'tool',
    content: response.content,
    toolCallId: id,
  }));
  if (results.length > 0 && !textOf(parts)) return results;
  const calls = fieldOf(parts, 'functionCall').map(({ id, name, args }) => ({
    id,
    name,
    arguments: JSON.stringify(args),
  }));
  const toolCalls = calls.length > 0 ? calls : undefined;
  return [...results, { role: role === 'model' ? 'assistant' : role, content: textOf(parts), toolCalls }];
}

function effortOf(model, { thinkingLevel, thinkingBudget } = {}) {
  if (thinkingBudget !== undefined) return thinkingBudget || 'none';
  return thinkingLevel ?? (/^gemini-(2\.5|[3-9])/.test(model) ? 'high' : 'none');
}

function chatObjection({ model, body }) {
  const { contents, generationConfig: config } = body;
  const count = (content, field) => fieldOf(content?.parts ?? [], field).length;
  if (contents.some(({ parts }) => parts.length === 0))
    return { message: 'contents.parts must not be empty.' };
  if (
    [undefined, ...contents].some(
      (content, index) => count(content, 'functionCall') !== count(contents[index], 'functionResponse'),
    )
  ) {
    return { message: 'The number of function response parts must equal the number of function call parts.' };
  }
  if (config.responseMimeType && body.tools && !isGemini3(model)) {
    return { message: "Function calling with a response mime type: 'application/json' is unsupported" };
  }
  const declarations = declarationsOf(body);
  if (declarations.some(({ parametersJsonSchema: schema }) => schema && schema.type !== 'object')) {
    return { message: 'A functionDeclaration parameters schema should be of type OBJECT.' };
  }
  const firstCalls = contents.flatMap(({ parts }) => parts.find((part) => part.functionCall) ?? []);
  const signatures = firstCalls.map((part) => part.thoughtSignature);
  return [
    signatureObjection(model, signatures),
    thinkingObjection(model, config.thinkingConfig ?? {}),
    ...[config.responseSchema, ...fieldOf(declarations, 'parameters')].map(openApiObjection),
  ].find(Boolean);
}

/** Only the first call of a reply is signed, and no call has an id. */
const callParts = ({ model }, toolCalls) =>
  toolCalls.map(({ name, arguments: json }, index) => ({
    functionCall: { name, args: JSON.parse(json) },
    thoughtSignature: index === 0 && isGemini3(model) ? thoughtSignature(json) : undefined,
  }));

/** Thinking is counted beside the candidates' tokens. */
function usageOf({ usage, reasoning }) {
  if (!usage) return undefined;
  const thoughts = Math.min(usage.output, Math.floor(reasoning.length / 4));
  return {
    promptTokenCount: usage.input,
    candidatesTokenCount: usage.output - thoughts,
    thoughtsTokenCount: thoughts || undefined,
    totalTokenCount: usage.input + usage.output,
  };
}

const thoughtParts = ({ body }, text) =>
  text && body.generationConfig.thinkingConfig?.includeThoughts ? [{ text, thought: true }] : [];

const chunkOf = ({ model }, parts, reply) => ({
  candidates: [{ index: 0, content: { role: 'model', parts }, finishReason: reply?.finish }],
  usageMetadata: reply && usageOf(reply),
  modelVersion: model,
  responseId: 'test',
});

export const gemini = {
  route(path) {
    const [, model, method] = /^\/models\/(.+):(\w+)(\?alt=sse)?$/.exec(path) ?? [];
    if (/^(embedContent|batchEmbedContents)$/.test(method)) return { operation: 'embeddings', model };
    return model && { operation: 'chat', model, stream: method === 'streamGenerateContent' };
  },
  finishes: { stop: 'STOP', length: 'MAX_TOKENS', tool_calls: 'STOP' },
  error: (error, code = 500) => ({ error: { code, status: STATUSES[code] ?? 'INTERNAL', ...error } }),

  read: (body, { model }) => ({
    system: textOf(body.systemInstruction?.parts),
    messages: body.contents.flatMap(readContent),
    tools: declarationsOf(body).map(({ name }) => name),
    maxTokens: body.generationConfig.maxOutputTokens,
    effort: effortOf(model, body.generationConfig.thinkingConfig),
  }),
  readTexts: (body) => (body.requests ?? [body]).map(({ content }) => textOf(content.parts)),

  objection(request) {
    if (request.operation === 'chat') return chatObjection(request);
    if (request.texts.length > MAX_TEXTS) return { message: 'At most 100 requests can be in one batch.' };
  },

  embeddings({ body }, vectors) {
    const embeddings = vectors.map((values) => ({ values }));
    return body.requests ? { embeddings } : { embedding: embeddings[0] };
  },

  whole: (request, reply) =>
    chunkOf(
      request,
      [
        ...thoughtParts(request, reply.reasoning),
        ...(reply.text ? [{ text: reply.text }] : []),
        ...callParts(request, reply.toolCalls),
      ],
      reply,
    ),

  stream(request, write, { reasoning }) {
    const send = (parts, reply) => write(`data: ${JSON.stringify(chunkOf(request, parts, reply))}\r\n\r\n`);
    for (const part of thoughtParts(request, reasoning)) send([part]);
    return {
      text: (text) => send([{ text }]),
      end: (reply) => send([...callParts(request, reply.toolCalls), { text: '' }], reply),
    };
  },
};
