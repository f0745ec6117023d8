// A request to Gemini's own API.
import type { Effort } from '#protocol';
import {
  type ApiRequest,
  type Body,
  type Call,
  commonOptions,
  jsonInstruction,
  thinkingBudget,
  unlessRefused,
} from './api-request.js';
import { toAssistant, toPrompt, unlessEmpty } from './prompt.js';
import { isDecodable, type JsonSchema, mapSchema, toObjectSchema } from './schemas.js';

const NEVER_THINKS = /gemini-(1|2\.0)|gemma-[1-3]/;
const TAKES_BUDGET = /gemini-2\.5/;
/** The least that 2.5 Pro takes, and the least above 0 that Flash-Lite does. */
const MIN_BUDGET = { pro: 128, any: 512 };

/** Nearest first. */
const LEVELS: Record<Effort, string[]> = {
  none: ['minimal', 'low'],
  low: ['low', 'minimal'],
  medium: ['medium', 'high'],
  high: ['high'],
};

/** Past these, Gemini 4 goes on in further requests, and bills the prompt again for each. */
const MAX_TOKENS_PER_REQUEST = { stream: 65_536, whole: 32_768 };
const NEVER_CONTINUES = /gemini-[1-3]\b/;

function waysToThink({ model: { remoteName: name }, effort, maxTokens }: Call) {
  if (!effort || NEVER_THINKS.test(name)) return [];
  if (!TAKES_BUDGET.test(name)) return LEVELS[effort].map((thinkingLevel) => ({ thinkingLevel }));
  const budget = effort === 'none' ? 0 : thinkingBudget(effort, maxTokens);
  if (name.includes('pro')) return [{ thinkingBudget: Math.max(budget, MIN_BUDGET.pro) }];
  return [{ thinkingBudget: budget < MIN_BUDGET.any ? 0 : budget }];
}

/** Gemini has no `const`, and allows nothing beside a `$ref`. */
function forGemini(schema: JsonSchema): JsonSchema {
  return mapSchema(schema, (node) => {
    if (node.$ref) return { $ref: node.$ref };
    const values = 'const' in node ? [node.const] : node.enum;
    const isListable =
      Array.isArray(values) && values.every((each) => ['string', 'number'].includes(typeof each));
    return { ...node, $schema: undefined, const: undefined, enum: isListable ? values : undefined };
  });
}

export function googleRequest(call: Call): ApiRequest {
  const { model, params, maxTokens, features } = call;
  const { schema, tools = [] } = params;
  const { json } = model.provider;
  const instruction = jsonInstruction(params);
  // JSON mode leaves the model no way to call a tool. Gemma has none.
  const asksForJson =
    instruction && tools.length === 0 && json !== 'prompt' && !model.remoteName.startsWith('gemma-');
  const isDecoded =
    asksForJson && schema && json === 'schema' && isDecodable(schema) && features.use('format');
  const thinkingConfig = features.nearestEffort<Body>(waysToThink(call));
  // Gemini keeps its thinking to itself unless it is asked for it.
  const showsThinking = thinkingConfig && params.native && call.effort !== 'none';
  const limit = MAX_TOKENS_PER_REQUEST[params.stream ? 'stream' : 'whole'];

  // The AI SDK turns schemas into OpenAPI's, which have no records and no untyped values. Gemini takes JSON Schema too.
  const functionDeclarations = tools.map(({ name, description, input }) => ({
    name,
    description,
    parametersJsonSchema: forGemini(toObjectSchema(input)),
  }));
  return {
    api: 'google',
    options: {
      ...commonOptions(call),
      ...unlessRefused(call, thinkingConfig),
      maxOutputTokens: NEVER_CONTINUES.test(model.remoteName) ? maxTokens : Math.min(maxTokens, limit),
      prompt: toPrompt(params, instruction, (message) => unlessEmpty(toAssistant(message, call, 'google'))),
      tools: tools.map(({ name }) => ({ type: 'function', name, inputSchema: {} })),
      responseFormat: asksForJson ? { type: 'json' } : undefined,
    },
    amend: (body) => ({
      ...body,
      tools: tools.length > 0 ? [{ functionDeclarations }] : undefined,
      generationConfig: {
        ...(body.generationConfig as Body),
        thinkingConfig: showsThinking ? { ...thinkingConfig, includeThoughts: true } : thinkingConfig,
        responseJsonSchema: isDecoded ? forGemini(schema) : undefined,
      },
    }),
  };
}
