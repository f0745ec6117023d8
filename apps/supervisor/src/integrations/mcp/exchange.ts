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
import type { Call, Calls, Peer } from './calls.js';
import { refusalOf } from './reports.js';
import type { Toolbox } from './toolbox.js';
import { CANCEL_TASK, GET_TASK } from './tools.js';

const { version } = JSON.parse(
  readFileSync(new URL('../../../../../../package.json', import.meta.url), 'utf8'),
) as { version: string };

export interface Visitor extends Peer {
  traceparent: string | undefined;
  /** Nothing for a client that has no session, whose requests cannot be told from another's. */
  markOf(id: RequestId): string | undefined;
}

function reporterOf({ mcpReq }: ServerContext): Call['report'] {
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
export class Exchange {
  constructor(
    private readonly toolbox: Toolbox,
    private readonly calls: Calls,
    private readonly visitor: Visitor,
  ) {}

  answer(request: Request, parsedBody: unknown): Promise<Response> {
    return createMcpHandler(({ era }) => this.serverFor(era)).fetch(request, { parsedBody });
  }

  private serverFor(era: ProtocolEra): McpServer {
    const mcp = new McpServer({ name: 'godmode', version }, { instructions: MCP_INSTRUCTIONS });
    // Not `registerTool`, which would compile the schemas of all agents for each request.
    const { server } = mcp;
    server.registerCapabilities({ tools: {} });
    server.setRequestHandler('tools/list', () => this.list());
    server.setRequestHandler('tools/call', ({ params }, context) => this.call(params, context, era));
    server.setNotificationHandler('notifications/cancelled', ({ params }) => this.withdraw(params.requestId));
    return mcp;
  }

  private async list() {
    try {
      return { tools: await this.toolbox.list(this.visitor.caller) };
    } catch (error) {
      throw new ProtocolError(ProtocolErrorCode.InternalError, toProblem(error).detail);
    }
  }

  private async call(
    { name, arguments: given = {} }: CallToolRequestParams,
    context: ServerContext,
    era: ProtocolEra,
  ): Promise<CallToolResult> {
    const { visitor } = this;
    const { id, signal, _meta: { traceparent } = {} } = context.mcpReq;
    const parent = typeof traceparent === 'string' ? traceparent : visitor.traceparent;
    const span = openSpan(toolCallSpan(shorten(name, 64)), SpanKind.SERVER, parent);
    const call = {
      ...visitor,
      given,
      signal,
      traceparent: span.traceparent,
      isCancelledByAbort: era === 'modern',
      mark: era === 'modern' ? undefined : visitor.markOf(id),
      report: reporterOf(context),
    };
    // A refusal is a result, as the protocol asks: a model is shown it, and can mend its arguments.
    const result = await this.use(name, call).catch((error: unknown) => refusalOf(toProblem(error).detail));
    closeSpan(span, !result || result.isError ? 'tool_error' : undefined);
    if (result) return result;
    throw new ProtocolError(ProtocolErrorCode.InvalidParams, `Unknown tool: ${shorten(name, 100)}`);
  }

  private async use(tool: string, call: Call): Promise<CallToolResult | undefined> {
    if (tool === GET_TASK) return this.calls.get(call);
    if (tool === CANCEL_TASK) return this.calls.cancel(call);
    const agent = await this.toolbox.agentOf(call.caller, tool);
    return agent && this.calls.run(agent, call);
  }

  private async withdraw(id: RequestId | undefined): Promise<void> {
    const mark = id === undefined ? undefined : this.visitor.markOf(id);
    if (!mark) return;
    await this.calls.withdraw(mark, this.visitor).catch((error: unknown) => {
      log.warn(`The task of a cancelled call was not cancelled: ${messageOf(error)}`);
    });
  }
}
