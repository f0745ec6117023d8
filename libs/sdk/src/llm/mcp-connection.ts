// It is loaded on demand, since the MCP library is large.
import {
  type CallToolResult,
  Client,
  StreamableHTTPClientTransport,
  type Transport,
} from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { LIMITS } from '#protocol/limits';
import type { McpServer } from './request.js';
import { type ResolvedTool, schemaForModel, type ToolResult } from './resolved-tool.js';

function transportTo(server: McpServer): Transport {
  if ('url' in server) {
    return new StreamableHTTPClientTransport(new URL(server.url), {
      requestInit: { headers: server.headers },
    });
  }
  const [command = '', ...args] = server.command;
  return new StdioClientTransport({ command, args, env: server.env, cwd: server.cwd });
}

function textOf(block: CallToolResult['content'][number]): string {
  if (block.type === 'text') return block.text;
  if (block.type === 'resource_link') return block.uri;
  if (block.type === 'resource' && 'text' in block.resource) return block.resource.text;
  return `[The tool gave ${block.type} content, which cannot be shown.]`;
}

export class McpConnection {
  private constructor(
    private readonly client: Client,
    private readonly signal: AbortSignal,
  ) {}

  static async open(server: McpServer, signal: AbortSignal, onLost: () => void): Promise<McpConnection> {
    const client = new Client({ name: 'godmode', version: '1' }, { versionNegotiation: { mode: 'auto' } });
    try {
      await client.connect(transportTo(server), { signal });
    } catch (error) {
      await client.close();
      throw error;
    }
    client.onclose = onLost;
    return new McpConnection(client, signal);
  }

  async list(): Promise<Pick<ResolvedTool, 'name' | 'description' | 'input'>[]> {
    const { tools } = await this.client.listTools(undefined, { signal: this.signal });
    return tools.map(({ name, description = '', inputSchema }) => ({
      name,
      description,
      input: schemaForModel(inputSchema),
    }));
  }

  async call(name: string, input: unknown): Promise<ToolResult> {
    // Lifts the library's one-minute timeout. The attempt's own timeout bounds the call.
    const options = { signal: this.signal, timeout: LIMITS.timeoutMs };
    const result = await this.client.callTool({ name, arguments: input as Record<string, unknown> }, options);
    const text = result.content.map(textOf).join('\n');
    return { content: text || JSON.stringify(result.structuredContent ?? null), isError: result.isError };
  }

  close(): Promise<void> {
    return this.client.close();
  }
}
