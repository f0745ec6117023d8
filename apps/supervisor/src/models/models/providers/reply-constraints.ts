// What a gateway's caller may demand of a reply. Not every provider has a switch for each, so the reply is checked.
import type { LanguageModelV3Content } from '@ai-sdk/provider';
import { LRUCache } from 'lru-cache';
import { describeIssues, type ToolCall } from '#protocol';
import { assertUsableSchema, compileSchema, type SchemaCheck } from '#validation/schema-check';
import type { ChatParams } from '../chat-params.js';
import { parseBody } from './provider-error.js';
import { isSchema, type JsonSchema } from './requests/schemas.js';

const checks = new LRUCache<string, SchemaCheck>({ max: 1000 });

function checkOf(schema: JsonSchema): SchemaCheck {
  const key = JSON.stringify(schema);
  const known = checks.get(key);
  if (known) return known;
  assertUsableSchema(schema);
  const check = compileSchema(schema);
  checks.set(key, check);
  return check;
}

/** Throws if a strict schema cannot be checked, before anything is paid for. */
export function assertCheckable({ tools = [], schema, isSchemaStrict }: ChatParams): void {
  for (const { strict, input } of tools) if (strict) checkOf(input);
  if (schema && isSchemaStrict) checkOf(schema);
}

function misfitOf(json: string, schema: JsonSchema, root: string): string | undefined {
  const value = parseBody(json);
  if (value === undefined) return `${root}: is not JSON`;
  const issues = checkOf(schema)(value, root);
  return issues.length > 0 ? describeIssues(issues) : undefined;
}

function flawOfCall({ name, arguments: json }: ToolCall, { tools, native }: ChatParams): string | undefined {
  const tool = tools?.find((each) => each.name === name);
  const misfit = tool?.strict && misfitOf(json || '{}', tool.input, 'arguments');
  if (misfit) return `Its call of "${name}" does not fit the strict schema. ${misfit}`;
  // Anthropic's format has no place for any others.
  return native?.api === 'anthropic' && !isSchema(parseBody(json || '{}'))
    ? `The arguments of its call of "${name}" are not a JSON object.`
    : undefined;
}

/** How a reply that was not cut off breaks what its request demands, if it does. */
export function brokenConstraint(
  { text, toolCalls }: { text: string; toolCalls: ToolCall[] },
  params: ChatParams,
): string | undefined {
  const { schema, isSchemaStrict, options } = params;
  const choice = options?.toolChoice;
  const keepsChoice = {
    auto: true,
    none: toolCalls.length === 0,
    required: toolCalls.length > 0,
    tool: choice?.type === 'tool' && toolCalls[0]?.name === choice.toolName,
  }[choice?.type ?? 'auto'];
  if (!keepsChoice) return 'It did not keep to tool_choice.';
  const misfit = schema && isSchemaStrict && toolCalls.length === 0 && misfitOf(text, schema, 'reply');
  if (misfit) return `It does not fit the strict schema. ${misfit}`;
  return toolCalls.map((call) => flawOfCall(call, params)).find(Boolean);
}

/** The model asks for the others again, once it has the result of the first. */
export function withOneCall(content: LanguageModelV3Content[]): LanguageModelV3Content[] {
  const first = content.find(({ type }) => type === 'tool-call');
  return content.filter((part) => part.type !== 'tool-call' || part === first);
}

/** A model that is asked for JSON only by the prompt often puts it in a code block. */
export const withoutCodeBlock = (text: string) => /^\s*```(?:json)?\n(.*)\n```\s*$/s.exec(text)?.[1] ?? text;
