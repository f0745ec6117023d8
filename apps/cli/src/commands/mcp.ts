// Serves MCP on stdin and stdout, and passes each request on to the supervisor, which alone knows the tools.
import {
  type CallToolRequestParams,
  type CallToolResult,
  McpServer,
  type Progress,
  type ServerContext,
} from '@modelcontextprotocol/server';
import { serveStdio, StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import { describeIssues, LIMITS, MCP_INSTRUCTIONS, mcpQuerySchema, SetupError } from '#protocol';
import { readSettings } from '#settings';
import { issuesOf } from '#validation/parse';
import { withoutInexactCalls } from '../mcp/exact-input.js';
import { Upstream, type UpstreamOptions } from '../mcp/upstream.js';
import { ownPackage } from '../own-package.js';

/** The supervisor answers within its longest wait. */
const TIMEOUT_MS = (LIMITS.waitSeconds + 30) * 1000;

async function call(
  upstream: Upstream,
  { name, arguments: given }: CallToolRequestParams,
  { mcpReq }: ServerContext,
): Promise<CallToolResult> {
  const { progressToken, traceparent } = mcpReq._meta ?? {};
  // The first report names the task.
  let opening: string | undefined;
  const onprogress = ({ progress, total, message }: Progress) => {
    opening ??= message;
    if (progressToken === undefined) return;
    const params = { progressToken, progress, total, message };
    mcpReq.notify({ method: 'notifications/progress', params }).catch(() => undefined);
  };

  try {
    const params = { name, arguments: given, _meta: { traceparent } };
    return await upstream.ask(mcpReq.signal, (client, signal) =>
      client.callTool(params, { signal, onprogress, timeout: TIMEOUT_MS }),
    );
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    const advice = opening ? `\nBefore that it said: ${opening} Call get_task for its result.` : '';
    return { content: [{ type: 'text', text: error.message + advice }], isError: true };
  }
}

function serverFor(upstream: Upstream): McpServer {
  const mcp = new McpServer(
    { name: 'godmode', version: ownPackage.version },
    { instructions: MCP_INSTRUCTIONS },
  );
  const { server } = mcp;
  server.registerCapabilities({ tools: {} });
  server.setRequestHandler('tools/list', async (_request, { mcpReq }) => {
    const { tools } = await upstream.ask(mcpReq.signal, (client, signal) => client.listTools({}, { signal }));
    return { tools };
  });
  server.setRequestHandler('tools/call', ({ params }, context) => call(upstream, params, context));
  return mcp;
}

export function mcp(options: UpstreamOptions): Promise<void> {
  const { error } = mcpQuerySchema.safeParse(options);
  if (error) throw new SetupError(`--${describeIssues(issuesOf(error))}`);
  const upstream = new Upstream(readSettings(), options);
  const onerror = ({ message }: Error) => console.error(`error: ${message}`);
  const transport: StdioServerTransport = new StdioServerTransport(
    withoutInexactCalls(process.stdin, (answer) => void transport.send(answer).catch(onerror)),
  );
  // The library stops reading only the stream that it was given, and stdin would keep the process alive.
  process.stdout.once('error', () => process.stdin.destroy());
  serveStdio(() => serverFor(upstream), { transport, onerror });
  return Promise.resolve();
}
