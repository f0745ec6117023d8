// A server on loopback that speaks the model providers' wire formats, and keeps its own count of what it served.
//
//   const server = await ModelServer.start((request) => ({ text: `You said ${request.prompt}` }));
//   await stack.supervisor({ env: server.variables() });
//   server.answer = () => ({ toolCalls: [{ name: 'add', arguments: { a: 1, b: 2 } }] });
//   await server.stop();
//
// `answer` may be async. It gets the same request whatever the format:
//   { kind, operation: 'chat', model, system, messages, prompt, tools, maxTokens, effort, stream, body, headers, closed }
//   { kind, operation: 'embeddings', model, texts, body, headers, closed }
// `messages` are { role, content, toolCalls?: [{ id, name, arguments }], toolCallId? }, with no system text. `prompt` is
// the content of the last, `tools` are names, and `closed` is a promise that resolves when the connection closes.
// `media` are its images and PDFs, as in media.mjs.
// `effort` is how much that model would think, by the request or by default: a level, 'none', or a budget in tokens.
//
// It refuses what the real service refuses, which depends on the model's name: see gpt.mjs, claude.mjs, gemini.mjs and
// chat-servers.mjs. `deployments` gives the model behind a name that says nothing, as on Azure.
//
// It gives a string, nothing ("ok", or vectors made from the words), or any of:
//   text        a string, or the pieces to stream: an array or an async iterable. It is cut at the request's cap
//   reasoning   a string. It is signed or encrypted where the provider does that
//   redacted    a string, for a block of Claude's redacted thinking
//   toolCalls   [{ name, arguments, id? }]; arguments that are a string are sent as they are
//   finish      the finish reason, in the provider's own words
//   usage       { input, output } in place of four bytes to a token, or null to report none. Its `report` is what
//               chat completions show of that, for a server that counts in its own way
//   wire        the response's body, as a string or in pieces, in place of all else. It is billed only if there is `usage`
//   vectors     for embeddings
//   status, error, headers    a refusal, such as { status: 429, error: { code: '1113' }, headers: { 'retry-after': 1 } }
//   fault       after the text: 'cut' drops the connection, 'stall' goes silent, 'end' ends with no finish reason, and
//               'error' sends `error` under status 200
//
// `requests` has what it received. `calls`, `inputTokens` and `outputTokens` count what a provider would bill: every
// request that was not refused, in full, even if its caller has gone. `cachedTokens` and `cacheWriteTokens` are parts of
// `inputTokens`. `active` and `mostActive` count open requests.
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { anthropic } from './model-server/anthropic.mjs';
import { gemini } from './model-server/gemini.mjs';
import { mediaRefusal, mediaTokensOf, readMedia, sees } from './model-server/media.mjs';
import { ollama } from './model-server/ollama.mjs';
import { openai, vectorOf } from './model-server/openai.mjs';
import { responses } from './model-server/responses.mjs';
import { overflow } from './model-server/windows.mjs';

export const PROVIDER_KEY = 'sk-test-provider-key-0123456789';

const BASE_PATHS = {
  'openai-compatible': '/v1',
  openai: '/v1',
  ollama: '/v1',
  anthropic: '/v1',
  azure: '/openai/v1',
  google: '/v1beta',
  zai: '/api/paas/v4',
};

const FORMATS = {
  anthropic: [anthropic],
  google: [gemini],
  ollama: [openai, ollama],
  openai: [openai, responses],
  azure: [openai, responses],
};

const BYTES_PER_TOKEN = 4;
const tokensOf = (text) => Math.ceil(Buffer.byteLength(text) / BYTES_PER_TOKEN);

function textTokensOf({ system, messages, body }) {
  const texts = messages.map(
    ({ content, toolCalls }) => content + (toolCalls ? JSON.stringify(toolCalls) : ''),
  );
  return (
    tokensOf(system + texts.join('') + (body.tools ? JSON.stringify(body.tools) : '')) + 3 * messages.length
  );
}

const inputTokensOf = (request) => textTokensOf(request) + mediaTokensOf(request);

export class ModelServer {
  requests = [];
  calls = 0;
  inputTokens = 0;
  outputTokens = 0;
  cachedTokens = 0;
  cacheWriteTokens = 0;
  deployments = {};
  /** By model, the window in tokens that its server enforces, or for Ollama silently cuts a prompt to. */
  windows = {};
  ollamaVersion = '0.24.0';
  active = 0;
  mostActive = 0;
  /** A long run sets this to false, to save memory. */
  keepsRequests = true;
  #folder = mkdtempSync(join(tmpdir(), 'godmode-models-'));
  #made = 0;
  #cache = new Map();
  #server = createServer((incoming, response) => {
    this.#serve(incoming, response).catch((error) => {
      if (!response.headersSent) response.writeHead(400);
      response.end(JSON.stringify({ error: { message: `The test's server failed: ${error.stack}` } }));
    });
  });

  static async start(answer = () => undefined) {
    const server = new ModelServer();
    server.answer = answer;
    server.#server.keepAliveTimeout = 0;
    await once(server.#server.listen({ port: 0, host: '127.0.0.1', backlog: 4096 }), 'listening');
    server.url = `http://127.0.0.1:${server.#server.address().port}`;
    return server;
  }

  baseUrl(kind = 'openai-compatible') {
    return `${this.url}/${kind}${BASE_PATHS[kind]}`;
  }

  /**
   * The variables that point a supervisor here. It gets the provider `local` and the model `default`, at $1 and $2 for
   * a million tokens. `providers` and `models` are entries of godmode.yaml that add to those or change them, and take
   * the same defaults: `{ models: { embedding: {} } }` adds an embedding model.
   */
  variables({ providers, models } = {}) {
    const fill = (entries, defaultsOf) =>
      Object.fromEntries(
        Object.entries(entries).map(([name, entry]) => [name, { ...defaultsOf(name, entry), ...entry }]),
      );
    const config = {
      providers: fill({ local: {}, ...providers }, (_, { kind = 'openai-compatible' }) => ({
        kind,
        baseUrl: this.baseUrl(kind),
        // As at OpenAI's own address.
        api: kind === 'openai' ? 'responses' : undefined,
        apiKeyEnv: 'TEST_PROVIDER_KEY',
        concurrency: 100,
      })),
      models: fill({ default: {}, ...models }, (name) => ({
        provider: 'local',
        name: `test-${name}`,
        contextWindow: 32_768,
        price: { input: 1, output: 2 },
      })),
    };
    const file = join(this.#folder, `godmode-${++this.#made}.yaml`);
    writeFileSync(file, JSON.stringify(config, null, 2));
    return { GODMODE_CONFIG: file, TEST_PROVIDER_KEY: PROVIDER_KEY };
  }

  /** Forgets the requests and the counts. */
  reset(answer = () => undefined) {
    Object.assign(this, { answer, requests: [], calls: 0, inputTokens: 0, outputTokens: 0, mostActive: 0 });
    Object.assign(this, { cachedTokens: 0, cacheWriteTokens: 0 });
    this.#cache.clear();
  }

  async stop() {
    this.#server.closeAllConnections();
    await new Promise((resolve) => this.#server.close(resolve));
    rmSync(this.#folder, { recursive: true, force: true });
  }

  async #serve(incoming, response) {
    this.mostActive = Math.max(this.mostActive, ++this.active);
    const closed = new Promise((resolve) => response.once('close', resolve)).then(() => void this.active--);
    const kind = incoming.url.split('/')[1];
    const path = incoming.url.replace(`/${kind}${BASE_PATHS[kind]}`, '');
    const formats = FORMATS[kind] ?? [openai];
    const format = formats.find((each) => each.route(path)) ?? formats[0];
    const { operation, ...routed } = format.route(path) || {};
    const refuse = ({ status, error, headers }) => {
      response.writeHead(status, { 'content-type': 'application/json', ...headers });
      response.end(JSON.stringify(format.error({ message: `Refused with ${status}`, ...error }, status)));
    };
    if (path === '/ollama/api/version') return response.end(JSON.stringify({ version: this.ollamaVersion }));
    if (path === '/ollama/api/show') {
      const capabilities = ['completion', ...(sees((await json(incoming)).model) ? ['vision'] : [])];
      return response.end(JSON.stringify({ capabilities }));
    }
    if (path === '/messages/count_tokens') {
      const body = await json(incoming);
      this.requests.push({ kind, path, body });
      return response.end(JSON.stringify({ input_tokens: textTokensOf({ ...anthropic.read(body), body }) }));
    }
    if (!operation) return refuse({ status: 404 });

    const body = await json(incoming);
    const request = {
      kind,
      operation,
      path,
      model: body.model,
      ...routed,
      body,
      headers: incoming.headers,
      closed,
    };
    request.serves = this.deployments[request.model] ?? request.model;
    Object.assign(
      request,
      operation === 'chat' ? format.read(body, request) : { texts: format.readTexts(body) },
    );
    if (operation === 'chat') request.media = readMedia(body);
    request.prompt = request.messages?.at(-1)?.content;
    if (this.keepsRequests) this.requests.push(request);

    const objection = format.objection(request) ?? overflow(request, this.windows[request.model]);
    const given = objection
      ? { status: 400, error: objection }
      : (mediaRefusal(request) ?? (await this.answer(request)));
    const reply = typeof given === 'string' ? { text: given } : (given ?? { text: 'ok' });
    if (reply.wire) return this.#sendAsIs(reply, response);
    if (reply.status) return refuse(reply);
    this.calls++;
    return operation === 'chat'
      ? this.#chat(format, request, reply, response)
      : this.#embed(format, request, reply, response);
  }

  #bill(reply, counted) {
    const usage = { ...counted, ...reply.usage };
    this.inputTokens += usage.input;
    this.outputTokens += usage.output;
    this.cachedTokens += usage.cached ?? 0;
    this.cacheWriteTokens += usage.cacheWrite ?? 0;
    return reply.usage === null ? undefined : usage;
  }

  async #sendAsIs(reply, response) {
    const { wire, status = 200, headers, usage } = reply;
    if (usage) {
      this.calls++;
      this.#bill(reply);
    }
    response.writeHead(status, { 'content-type': 'application/json', ...headers });
    for await (const piece of typeof wire === 'string' ? [wire] : wire) response.write(piece);
    response.end();
  }

  #embed(format, request, reply, response) {
    const { texts } = request;
    const usage = this.#bill(reply, {
      input: texts.reduce((sum, text) => sum + tokensOf(text), 0),
      output: 0,
    });
    response.writeHead(200, { 'content-type': 'application/json' });
    response.end(JSON.stringify(format.embeddings(request, reply.vectors ?? texts.map(vectorOf), usage)));
  }

  async #chat(format, request, reply, response) {
    const { reasoning = '', redacted, fault, text: pieces = '' } = reply;
    const { stream, maxTokens = Infinity } = request;
    const toolCalls = (reply.toolCalls ?? []).map(({ id, name, arguments: given = {} }) => ({
      id: id ?? `call_${++this.#made}`,
      name,
      arguments: typeof given === 'string' ? given : JSON.stringify(given),
    }));
    const streamType = format.streamsLines ? 'application/x-ndjson' : 'text/event-stream';
    response.writeHead(200, { 'content-type': stream ? streamType : 'application/json' });
    const input = reply.usage?.input ?? inputTokensOf(request);
    const cache = format.billCache?.(request, input, this.#cache);
    const start = { input, ...cache, ...reply.usage, reasoning, redacted };
    const writer = stream && format.stream(request, (text) => response.write(text), start);

    let text = '';
    let finish = toolCalls.length > 0 ? 'tool_calls' : 'stop';
    const room = maxTokens * BYTES_PER_TOKEN - reasoning.length;
    for await (const piece of typeof pieces === 'string' ? pieces.split(/(?<= )/) : pieces) {
      const kept = piece.slice(0, Math.max(0, room - text.length));
      text += kept;
      if (writer && kept) writer.text(kept);
      if (kept === piece) continue;
      finish = 'length';
      break;
    }
    const written = reasoning + text + toolCalls.map((call) => call.name + call.arguments).join('');
    const usage = this.#bill(reply, { input, ...cache, output: Math.min(maxTokens, tokensOf(written)) });
    const ending = {
      text,
      reasoning,
      redacted,
      toolCalls,
      usage,
      finish: reply.finish ?? format.finishes[finish],
    };

    if (fault === 'stall') return response.flushHeaders();
    if (fault === 'cut') return response.write(stream ? '\n' : '{"id":', () => response.destroy());
    if (fault === 'error') {
      const toError = (stream && format.errorEvent) || format.error;
      const error = JSON.stringify(toError({ message: 'It broke', ...reply.error }));
      return response.end(stream && !format.streamsLines ? `event: error\ndata: ${error}\n\n` : error);
    }
    if (!writer) return response.end(fault ? '' : JSON.stringify(format.whole(request, ending)));
    if (!fault) writer.end(ending);
    response.end();
  }
}
