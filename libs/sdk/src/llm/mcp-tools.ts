import { textOf } from '#protocol/content';
import type { AttemptRuntime } from '../attempt-runtime.js';
import { partName } from '#protocol/replay/step-call';
import { AnswerLost, McpSession } from './mcp-session.js';
import type { McpServer, McpTool } from './request.js';
import { previewBySchema, type ResolvedTool, type ToolResult, usageError } from './resolved-tool.js';
import { toolStep } from './tool-step.js';

const ANSWER_LOST = 'The answer of the server was lost, so this call may or may not have had its effect.';

type Listed = Pick<ResolvedTool, 'name' | 'description' | 'input'>;

function serverOf({ mcp }: McpTool): McpServer {
  if (typeof mcp === 'string') return { url: mcp };
  return Array.isArray(mcp) ? { command: mcp } : mcp;
}

/** One MCP server's tools. It connects only once a step needs it, so a replay starts no server. */
export class McpTools {
  private readonly session: McpSession;
  private hasLostAnswer = false;

  constructor(
    private readonly runtime: AttemptRuntime,
    private readonly key: string,
    private readonly tool: McpTool,
  ) {
    this.session = new McpSession(key, serverOf(tool), runtime.signal);
  }

  async resolve(lookupStep: string): Promise<ResolvedTool[]> {
    const { runtime, key } = this;
    const { approve } = this.tool;
    const listed = await runtime.steps.run(lookupStep, () => this.listOffered());
    return listed.map(({ name, description, input }) => ({
      name,
      source: key,
      description,
      input,
      approve,
      preview: (given) => previewBySchema(input, given),
      use: (step, given) => this.use(step, name, given),
    }));
  }

  /** After a lost answer the conversation goes on only if the server is back. A step of its own, so that a retry repeats no call. */
  async assertReachable(stepPrefix: string): Promise<void> {
    if (!this.hasLostAnswer) return;
    this.hasLostAnswer = false;
    await this.runtime.steps.run(partName(stepPrefix, `reconnect ${this.key}`), async () => {
      await this.list();
    });
  }

  close(): Promise<void> {
    return this.session.close();
  }

  private async use(step: string, tool: string, given: unknown): Promise<ToolResult> {
    const call = () =>
      this.session
        .request((connection) => connection.call(tool, given))
        .catch((error: unknown) => {
          throw error instanceof AnswerLost ? new Error(`${ANSWER_LOST} ${error.message}`) : error;
        });
    const result = await toolStep(this.runtime, { step, tool }, call);
    // Read from the step's result, so that a replay finds the same.
    if (result.isError && textOf(result.content).startsWith(ANSWER_LOST)) this.hasLostAnswer = true;
    return result;
  }

  private list(): Promise<Listed[]> {
    return this.session
      .request((connection) => connection.list())
      .catch((error: unknown) => Promise.reject(this.session.unavailable(error)));
  }

  private async listOffered(): Promise<Listed[]> {
    const { only } = this.tool;
    const tools = await this.list();
    const names = tools.map(({ name }) => name);
    const missing = only?.find((name) => !names.includes(name));
    if (missing)
      throw usageError(`The MCP server "${this.key}" has no tool "${missing}". It has ${names.join(', ')}.`);
    return tools.filter(({ name }) => only?.includes(name) ?? true);
  }
}
