import type { ApprovalResult, ChatRequest, Message, ToolCall } from '#protocol';
import { describeIssues } from '#protocol/errors';
import { shorten } from '#util/text';
import type { AttemptParts } from '../attempt-parts.js';
import { readJson } from './answer.js';
import { McpTools } from './mcp-tools.js';
import { mistake, type Offer, type ToolResult } from './offer.js';
import { offerAgent, offerFunction } from './own-tools.js';
import type { LlmRequest, Tool } from './request.js';

const NAME_CHARS = 64;

/** What every provider accepts. */
const safeName = (name: string) => name.replace(/[^\w-]/g, '_').slice(0, NAME_CHARS);

const refusal = (content: string): ToolResult => ({ content, isError: true });

const isObject = (value: unknown) => typeof value === 'object' && value !== null;

const HOW_TO_GIVE = "Give tools by name, as in tools: { search: { run, … }, helper: { agent: 'helper' } }.";

function entriesOf(tools: NonNullable<LlmRequest['tools']>): [string, Tool][] {
  if (!isObject(tools)) throw mistake(HOW_TO_GIVE);
  if (!Array.isArray(tools)) return Object.entries(tools);
  return tools.map((tool, index) => {
    if (!isObject(tool) || !('agent' in tool || 'mcp' in tool)) throw mistake(HOW_TO_GIVE);
    return ['agent' in tool ? tool.agent : `mcp${index + 1}`, tool];
  });
}

/** A server's tool keeps its own name, unless another has that too. */
function byName(offers: Offer[]): Map<string, Offer> {
  const own = offers.map(({ name }) => safeName(name));
  const named = new Map<string, Offer>();
  for (const offer of offers) {
    const plain = safeName(offer.name);
    const isShared = own.indexOf(plain) !== own.lastIndexOf(plain);
    const name = isShared && offer.source ? safeName(`${offer.source}_${plain}`) : plain;
    if (named.has(name)) throw mistake(`Two tools are named "${name}".`);
    named.set(name, offer);
  }
  return named;
}

/** The tools of one conversation. */
export class Toolbox {
  private offers = new Map<string, Offer>();
  private readonly servers: McpTools[] = [];

  private constructor(private readonly parts: AttemptParts) {}

  static async open(parts: AttemptParts, name: string, tools: LlmRequest['tools'] = {}): Promise<Toolbox> {
    const toolbox = new Toolbox(parts);
    const offers = entriesOf(tools).map(([key, tool]) => toolbox.offersOf(`${name}/tool ${key}`, key, tool));
    toolbox.offers = byName((await Promise.all(offers)).flat());
    return toolbox;
  }

  get described(): ChatRequest['tools'] {
    if (this.offers.size === 0) return undefined;
    return [...this.offers].map(([name, { description, input }]) => ({ name, description, input }));
  }

  /** Whatever goes wrong with a call is told to the model, which can then mend it. */
  async use(place: string, call: ToolCall): Promise<Message> {
    return { role: 'tool', toolCallId: call.id, name: call.name, ...(await this.carryOut(place, call)) };
  }

  async close(): Promise<void> {
    await Promise.all(this.servers.map((server) => server.close()));
  }

  private async offersOf(lookUp: string, key: string, tool: Tool): Promise<Offer[]> {
    if (!isObject(tool)) throw mistake(`The tool "${key}" must be an object with run, agent or mcp.`);
    if ('agent' in tool) return [await offerAgent(this.parts, lookUp, key, tool)];
    if ('mcp' in tool) {
      const server = new McpTools(this.parts, key, tool);
      this.servers.push(server);
      this.parts.defer(() => server.close());
      return server.offers(lookUp);
    }
    if (typeof (tool.run as unknown) !== 'function')
      throw mistake(`The tool "${key}" needs run, agent or mcp.`);
    return [offerFunction(this.parts, key, tool)];
  }

  private async carryOut(place: string, call: ToolCall): Promise<ToolResult> {
    const offer = this.offers.get(call.name);
    if (!offer) {
      const names = [...this.offers.keys()].join(', ') || 'none';
      return refusal(`There is no tool "${shorten(call.name, NAME_CHARS)}". The tools are: ${names}.`);
    }
    const { steps } = this.parts;
    const given = await readJson(call.arguments.trim() || '{}', undefined, 'arguments');
    if (given.problem !== undefined) return refusal(given.problem);
    const step = `${place} ${call.name}`;
    if (!offer.approve) return offer.use(step, given.value);

    // Nobody should be asked to approve a call that cannot be made.
    const issues = offer.issuesWith && (await steps.withoutParking(offer.issuesWith(given.value)));
    if (issues) return refusal(describeIssues(issues));
    const request = { summary: `The model asks to use the tool "${call.name}".`, data: given.value };
    const decision = await steps.wait<ApprovalResult>('approval', `${step} (approval)`, request);
    if (!decision.approved) return refusal(`A person refused this call. ${decision.comment ?? ''}`.trimEnd());

    const result = await offer.use(step, decision.data);
    const approved = JSON.stringify(decision.data);
    if (approved === JSON.stringify(given.value)) return result;
    return {
      ...result,
      content: `A person changed the arguments to ${approved}. The result:\n${result.content}`,
    };
  }
}
