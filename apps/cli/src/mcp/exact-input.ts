import { Readable } from 'node:stream';
import { type JSONRPCMessage, ProtocolErrorCode, type RequestId } from '@modelcontextprotocol/server';
import { describeIssues } from '#protocol';
import { findInexactNumber } from '#util/json-numbers';

function refusalOf(line: string): JSONRPCMessage | undefined {
  try {
    const issue = findInexactNumber(line);
    if (!issue) return undefined;
    const { id, method } = JSON.parse(line) as { id?: RequestId; method?: string };
    if (id === undefined || method !== 'tools/call') return undefined;
    const error = { code: ProtocolErrorCode.InvalidParams, message: describeIssues([issue]) };
    return { jsonrpc: '2.0', id, error };
  } catch {
    // It is not JSON, which the library deals with.
    return undefined;
  }
}

/**
 * The client's messages, less the calls that hold a number which the library would round as it parses them. The
 * supervisor could no longer tell.
 */
export function withoutInexactCalls(input: Readable, refuse: (answer: JSONRPCMessage) => void): Readable {
  async function* admitted(): AsyncGenerator<string> {
    let unfinished = '';
    for await (const chunk of input.setEncoding('utf8') as AsyncIterable<string>) {
      const [first = '', ...rest] = chunk.split('\n');
      const lines = [unfinished + first, ...rest];
      unfinished = lines.pop() ?? '';
      for (const line of lines) {
        const refusal = refusalOf(line);
        if (refusal) refuse(refusal);
        else yield `${line}\n`;
      }
    }
  }
  return Readable.from(admitted(), { objectMode: false });
}
