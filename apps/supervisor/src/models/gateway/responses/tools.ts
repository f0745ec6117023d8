// The tools of the Responses API. Other APIs have only functions, so a namespace is flattened and free text is wrapped.
import { z } from 'zod';
import type { ChatTool } from '../../models/index.js';
import type { RequestNotes } from '../request-notes.js';
import { byType, jsonSchema, NO_INPUT, type Other } from '../schemas.js';

const named = { name: z.string(), description: z.string().nullish() };

const OWN_TOOLS = {
  function: z.looseObject({
    type: z.literal('function'),
    ...named,
    parameters: jsonSchema.nullish(),
    strict: z.boolean().nullish(),
  }),
  custom: z.looseObject({
    type: z.literal('custom'),
    ...named,
    format: z.object({ syntax: z.string().optional(), definition: z.string().optional() }).nullish(),
  }),
};

export const toolSchema = byType({
  ...OWN_TOOLS,
  namespace: z.object({ type: z.literal('namespace'), ...named, tools: z.array(byType(OWN_TOOLS)) }),
});
export type Tool = z.output<typeof toolSchema>;
type OwnTool = Extract<Tool, { type: 'function' | 'custom' }>;

const KNOWN_FIELDS = ['type', 'name', 'description', 'parameters', 'strict', 'format'];

export const flatName = (name: string, namespace?: string | null) =>
  namespace ? `${namespace}__${name}` : name;

/** Whether it is one of OpenAI's that the caller runs. Any other runs at the provider, which bills what it likes for it. */
function runsAtCaller({ type, environment, execution }: Other['given']): boolean {
  if (type === 'shell') return (Object(environment ?? { type: 'local' }) as Other['given']).type === 'local';
  if (type === 'tool_search') return execution === 'client';
  return ['local_shell', 'apply_patch', 'computer', 'computer_use_preview'].includes(String(type));
}

function inputOf(tool: OwnTool): ChatTool['input'] {
  if (tool.type === 'function') return tool.parameters ?? NO_INPUT;
  const { syntax, definition } = tool.format ?? {};
  const description = definition && `It must follow this ${syntax ?? ''} grammar:\n${definition}`;
  return { type: 'object', properties: { input: { type: 'string', description } }, required: ['input'] };
}

interface Placed {
  path: string;
  tool: OwnTool | Other;
  within?: { name: string; description?: string | null };
}

const flatten = (tools: Tool[], listPath: string) =>
  tools.flatMap((tool, index): Placed[] => {
    const path = `${listPath}[${index}]`;
    if (tool.type !== 'namespace') return [{ path, tool }];
    return tool.tools.map((inner, at) => ({ path: `${path}.tools[${at}]`, tool: inner, within: tool }));
  });

/** What `toolsOf` reads of a request. */
interface Offering {
  tools?: Tool[] | null;
  input: { type: string; tools?: unknown }[];
}

/** Items of the input offer tools as well, which is how Codex sends all of its own. */
const toolsOf = ({ tools, input }: Offering) => [
  ...flatten(tools ?? [], 'tools'),
  ...input.flatMap((item, index) =>
    item.type === 'additional_tools' || item.type === 'tool_search_output'
      ? flatten(item.tools as Tool[], `input[${index}].tools`)
      : [],
  ),
];

export function toTools(request: Offering, notes: RequestNotes): ChatTool[] | undefined {
  const tools = toolsOf(request).flatMap(({ path, tool, within }) => {
    if (tool.type === 'other') {
      const { given } = tool;
      notes.addBuiltInTool(`${path} (${String(given.type)})`, given, {
        runsAtProvider: !runsAtCaller(given),
      });
      return [];
    }
    notes.addFields(path, tool, KNOWN_FIELDS);
    return {
      name: flatName(tool.name, within?.name),
      description: [within?.description, tool.description].filter(Boolean).join('\n'),
      input: inputOf(tool),
      strict: (tool.type === 'function' && tool.strict) || undefined,
    };
  });
  // A tool that is offered again replaces the earlier one, though its own provider is sent both.
  const latest = new Map(tools.map((tool) => [tool.name, tool]));
  for (const tool of tools) if (latest.get(tool.name) !== tool) notes.addUnread(tool);
  return request.tools || latest.size > 0 ? [...latest.values()] : undefined;
}

/** The tool that a model means by a name of `toTools`. */
export function toolNamed(
  request: Offering,
  flat: string,
): { name: string; namespace?: string; isCustom: boolean } {
  for (const { tool, within } of toolsOf(request).reverse())
    if (tool.type !== 'other' && flatName(tool.name, within?.name) === flat)
      return { name: tool.name, namespace: within?.name, isCustom: tool.type === 'custom' };
  return { name: flat, isCustom: false };
}
