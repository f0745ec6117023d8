// A request to the Responses API, of OpenAI or Azure.
import { type ApiRequest, type Call, commonOptions } from './api-request.js';
import { askForJson, isReasoningGpt, levelsOf, parallelToolCallsOf, samplingOf } from './gpt.js';
import { toAssistant, toPrompt, unlessEmpty } from './prompt.js';

const MIN_OUTPUT_TOKENS = 16;

/** What a call has that only chat completions can carry, if anything. */
export function lackingInResponses({ params: { options = {} }, maxTokens }: Call): string | undefined {
  if (options.stopSequences?.length) return 'stop';
  if (options.seed !== undefined) return 'seed';
  if (options.presencePenalty) return 'presence_penalty';
  if (options.frequencyPenalty) return 'frequency_penalty';
  return maxTokens < MIN_OUTPUT_TOKENS ? `max_tokens under ${MIN_OUTPUT_TOKENS}` : undefined;
}

export function responsesRequest(call: Call): ApiRequest {
  const { model, params, effort, features } = call;
  const mayReason = isReasoningGpt(model) !== false;
  const level = features.nearestEffort(levelsOf(model, effort));
  const { format, instruction } = askForJson(call);
  const { tools, ...common } = commonOptions(call);
  return {
    api: 'responses',
    options: {
      ...common,
      ...samplingOf(call, level),
      prompt: toPrompt(params, instruction, (message) => unlessEmpty(toAssistant(message, call, 'openai')), {
        resultsTakeMedia: true,
      }),
      // Strict mode, which is the default here, makes every optional field required and closes every record.
      tools: tools?.map((tool) => ({ ...tool, strict: tool.type === 'function' && tool.strict === true })),
      responseFormat: format,
      providerOptions: {
        openai: {
          store: false,
          include:
            mayReason && features.use('encrypted reasoning') ? ['reasoning.encrypted_content'] : undefined,
          strictJsonSchema: params.isSchemaStrict ?? false,
          parallelToolCalls: parallelToolCallsOf(params),
          // With these two, the AI SDK decides nothing by the model's name.
          forceReasoning: false,
          systemMessageMode: 'system',
        },
      },
    },
    amend: (body) => ({ ...body, reasoning: level && { effort: level } }),
  };
}
