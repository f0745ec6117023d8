// The only file that runs the MCP library. It is loaded at the first request, since the library is large.
import { readFileSync } from 'node:fs';
import {
  type CallToolRequestParams,
  type CallToolResult,
  createMcpHandler,
  McpServer,
  type Progress,
  type ProtocolEra,
  ProtocolError,
  ProtocolErrorCode,
  type RequestId,
  type ServerContext,
} from '@modelcontextprotocol/server';
import { SpanKind } from '@opentelemetry/api';
import { MCP_INSTRUCTIONS } from '#protocol';
import { closeSpan, log, openSpan, toolCallSpan } from '#telemetry';
import { messageOf, shorten } from '#util/text';
import { toProblem } from '../../platform/index.js';
import type { ToolCatalog } from './tool-catalog.js';
import { errorResultOf } from './tool-results.js';
import type { McpClient, ToolCallContext, ToolRunner } from './tool-runner.js';
import { CANCEL_TASK, GET_TASK } from './tools.js';

const { version } = JSON.parse(
  readFileSync(new URL('../../../../../../package.json', import.meta.url), 'utf8'),
) as { version: string };

export interface RequestContext extends McpClient {
  traceparent: string | undefined;
  /** Undefined for a client that has no session, whose request ids cannot be told from another's. */
  callKeyOf(id: RequestId): string | undefined;
}

function reporterOf({ mcpReq }: ServerContext): ToolCallContext['report'] {
  const progressToken = mcpReq._meta?.progressToken;
  if (progressToken === undefined) return undefined;
  return (progress: Progress) => {
    // It fails only once the client has gone.
    mcpReq
      .notify({ method: 'notifications/progress', params: { ...progress, progressToken } })
      .catch(() => undefined);
  };
}

/** Serves one request. Nothing is kept between two, so any replica can take the next. */
export class McpRequestHandler {
  constructor(
    private readonly tools: ToolCatalog,
    private readonly runner: ToolRunner,
    private readonly requestContext: RequestContext,
  ) {}

  handle(request: Request, parsedBody: unknown): Promise<Response> {
    return createMcpHandler(({ era }) => this.serverFor(era)).fetch(request, { parsedBody });
  }

  private serverFor(era: ProtocolEra): McpServer {
    const mcp = new McpServer({ name: 'godmode', version }, { instructions: MCP_INSTRUCTIONS });
    // Not `registerTool`, which would compile the schemas of all agents for each request.
    const { server } = mcp;
    server.registerCapabilities({ tools: {} });
    server.setRequestHandler('tools/list', () => this.list());
    server.setRequestHandler('tools/call', ({ params }, context) => this.call(params, context, era));
    server.setNotificationHandler('notifications/cancelled', ({ params }) =>
      this.onCancelled(params.requestId),
    );
    return mcp;
  }

  private async list() {
    try {
      return { tools: await this.tools.list(this.requestContext.caller) };
    } catch (error) {
      throw new ProtocolError(ProtocolErrorCode.InternalError, toProblem(error).detail);
    }
  }

  private async call(
    { name, arguments: args = {} }: CallToolRequestParams,
    context: ServerContext,
    era: ProtocolEra,
  ): Promise<CallToolResult> {
    const { requestContext } = this;
    const { id, signal, _meta: { traceparent } = {} } = context.mcpReq;
    const parent = typeof traceparent === 'string' ? traceparent : requestContext.traceparent;
    const span = openSpan(toolCallSpan(shorten(name, 64)), SpanKind.SERVER, parent);
    const call = {
      ...requestContext,
      args,
      signal,
      traceparent: span.traceparent,
      isCancelledByAbort: era === 'modern',
      callKey: era === 'modern' ? undefined : requestContext.callKeyOf(id),
      report: reporterOf(context),
    };
    // A refusal is a result, as the protocol asks: a model is shown it, and can correct its arguments.
    const result = await this.runTool(name, call).catch((error: unknown) =>
      errorResultOf(toProblem(error).detail),
    );
    closeSpan(span, !result || result.isError ? 'tool_error' : undefined);
    if (result) return result;
    throw new ProtocolError(ProtocolErrorCode.InvalidParams, `Unknown tool: ${shorten(name, 100)}`);
  }

  private async runTool(tool: string, call: ToolCallContext): Promise<CallToolResult | undefined> {
    if (tool === GET_TASK) return this.runner.get(call);
    if (tool === CANCEL_TASK) return this.runner.cancel(call);
    const agent = await this.tools.agentOf(call.caller, tool);
    return agent && this.runner.run(agent, call);
  }

  private async onCancelled(id: RequestId | undefined): Promise<void> {
    const callKey = id === undefined ? undefined : this.requestContext.callKeyOf(id);
    if (!callKey) return;
    await this.runner.cancelByCallKey(callKey, this.requestContext).catch((error: unknown) => {
      log.warn(`The task of a cancelled call was not cancelled: ${messageOf(error)}`);
    });
  }
}
