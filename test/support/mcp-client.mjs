import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';

export const CURRENT = '2026-07-28';
export const PREVIOUS = '2025-11-25';

export function overHttp(url, key, query = '') {
  const requestInit = { headers: { authorization: `Bearer ${key}` } };
  return new StreamableHTTPClientTransport(new URL(`${url}/mcp${query}`), { requestInit });
}

/** The official client, held to one revision. */
export async function connectMcp(transport, revision = CURRENT) {
  const mode = revision === CURRENT ? { pin: revision } : 'legacy';
  const client = new Client({ name: 'test', version: '1' }, { versionNegotiation: { mode } });
  await client.connect(transport);
  return Object.assign(client, {
    call: (name, given, options) => client.callTool({ name, arguments: given }, options),
  });
}
