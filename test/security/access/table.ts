// Who may do what. Every route of the OpenAPI document needs a row.

/** The keys that the walk makes. All belong to the tenant `acme` but `root`, `worker` and `metrics`. */
export const KEYS = {
  root: { scopes: ['admin'] },
  admin: { scopes: ['admin'], tenant: 'acme' },
  submit: { scopes: ['submit'], tenant: 'acme' },
  read: { scopes: ['read'], tenant: 'acme' },
  approve: { scopes: ['approve'], tenant: 'acme' },
  worker: { scopes: ['worker'] },
  metrics: { scopes: ['metrics'] },
  agents: { scopes: ['submit', 'read', 'approve'], tenant: 'acme', agents: ['flow'] },
  task: { scopes: ['submit', 'read', 'approve'], tenant: 'acme', task: '{tasks}' },
  room: { scopes: ['submit', 'read', 'approve'], tenant: 'acme', room: '{rooms}' },
  subject: { scopes: ['submit', 'read', 'approve'], tenant: 'acme', subject: '{subjects}' },
  customer: { scopes: ['submit', 'follow'], tenant: 'acme', subject: '{subjects}', agents: ['flow'] },
  follow: { scopes: ['follow'], tenant: 'acme', task: '{tasks}' },
};

/** `attempt` is the token of a task that is running. */
export const KINDS = [...Object.keys(KEYS), 'attempt'];

const ADMINS = 'root admin';
const READ = `${ADMINS} read`;
const SUBMIT = `${ADMINS} submit`;
const OF_TASK = 'agents task attempt';
const CUSTOMERS = 'subject customer';

const task = { agent: 'flow', input: { code: '' } };
const messages = [{ role: 'user', content: 'hello' }];
const noTasks = { filter: { agent: 'nobody' } };

/**
 * `may` lists the kinds that get in, and all others must be refused. `body` is one that the route accepts.
 * `shared` routes show what is fleet-wide. `ends` routes would end what the walk needs, as every DELETE would, so
 * those who may call them name something that does not exist. `only` says whom the handler itself waits for: none of
 * the kinds. `changes` marks a GET whose answer changes by itself, and `isAbsent` one whose thing the tenant lacks.
 */
export const TABLE = {
  'GET /healthz': { public: true },
  'GET /readyz': { public: true },
  'GET /metrics': { may: 'root metrics' },
  'GET /v1/me': { may: KINDS.join(' ') },

  'POST /v1/keys': {
    may: `${SUBMIT} agents ${CUSTOMERS}`,
    body: { name: 'made', scopes: ['follow'], subject: '{subjects}' },
  },
  'POST /v1/tasks/{id}/follow': { may: `${SUBMIT} agents ${CUSTOMERS}`, body: {} },
  'GET /v1/keys': { may: ADMINS },
  'DELETE /v1/keys/{id}': { may: ADMINS },
  'GET /v1/audit': { may: ADMINS },
  'GET /v1/secret': { may: 'root' },
  'GET /v1/subjects/{subject}': { may: ADMINS, changes: true },
  'DELETE /v1/subjects/{subject}': { may: ADMINS },
  'DELETE /v1/tasks/{id}': { may: ADMINS },

  'POST /v1/tasks': { may: `${SUBMIT} agents attempt ${CUSTOMERS}`, body: task },
  'POST /v1/tasks/batch': { may: `${SUBMIT} agents attempt ${CUSTOMERS}`, body: { tasks: [task] } },
  'POST /v1/graphs': { may: `${SUBMIT} agents attempt`, body: { tasks: { only: task } } },
  'GET /v1/tasks': { may: `${READ} agents ${CUSTOMERS}` },
  'POST /v1/tasks/cancel': { may: SUBMIT, body: noTasks },
  'POST /v1/tasks/retry': { may: SUBMIT, body: noTasks },
  'POST /v1/tasks/resume': { may: SUBMIT, body: noTasks },
  'GET /v1/tasks/{id}': { may: `${READ} ${OF_TASK} ${CUSTOMERS} follow` },
  'GET /v1/tasks/{id}/attempts': { may: `${READ} ${OF_TASK} subject` },
  'GET /v1/tasks/{id}/tree': { may: `${READ} ${OF_TASK} subject` },
  'GET /v1/tasks/{id}/steps': { may: `${READ} ${OF_TASK} subject` },
  'GET /v1/tasks/{id}/steps/{name}': { may: `${READ} ${OF_TASK} subject` },
  'GET /v1/tasks/{id}/steps/{name}/results': { may: `${READ} ${OF_TASK} subject`, isAbsent: true },
  'GET /v1/tasks/{id}/model-calls': { may: READ },
  'GET /v1/tasks/{id}/model-calls/{n}': { may: READ, isAbsent: true },
  'GET /v1/tasks/{id}/events': { may: `${READ} ${OF_TASK} ${CUSTOMERS} follow` },
  'GET /v1/tasks/{id}/changes': { may: `${READ} ${OF_TASK} subject` },
  'GET /v1/tasks/{id}/timeline': { may: `${READ} ${OF_TASK} subject`, changes: true },
  'GET /v1/tasks/{id}/logs': { may: `${READ} ${OF_TASK} subject` },
  'GET /v1/tasks/{id}/budget': { may: `${READ} ${OF_TASK}` },
  'PATCH /v1/tasks/{id}/budget': { may: `${SUBMIT} agents`, body: { usd: 5 } },
  'GET /v1/tasks/{id}/artifacts': { may: `${READ} ${OF_TASK} subject` },
  'GET /v1/tasks/{id}/artifacts/{name}': { may: `${READ} ${OF_TASK} subject` },
  'PUT /v1/tasks/{id}/artifacts/{name}': { may: 'attempt', body: 'text' },
  'POST /v1/tasks/{id}/signals/{name}': { may: `${SUBMIT} ${OF_TASK} subject`, body: 1 },
  'POST /v1/tasks/{id}/cancel': { may: `${SUBMIT} ${OF_TASK} ${CUSTOMERS}`, ends: true },
  'POST /v1/tasks/{id}/retry': { may: `${SUBMIT} ${OF_TASK}` },
  'POST /v1/tasks/{id}/resume': { may: `${SUBMIT} ${OF_TASK}` },
  'POST /v1/tasks/{id}/fork': {
    may: `${SUBMIT} agents attempt`,
    body: { fromStep: 'first', input: task.input },
  },
  'GET /v1/approvals': { may: `${READ} agents task subject` },
  'GET /v1/approvals/{id}': { may: `${READ} agents task subject` },
  'POST /v1/approvals/{id}': {
    may: `${ADMINS} approve agents task subject`,
    body: { approved: true },
    ends: true,
  },
  'GET /v1/attempt': { may: 'attempt' },
  'POST /v1/attempt/steps/{name}/begin': { may: 'attempt', body: {} },
  'PUT /v1/attempt/steps/{name}': { may: 'attempt', body: { result: 1 } },
  'PUT /v1/attempt/waits/{name}': { may: 'attempt', body: { kind: 'patch' } },
  'POST /v1/attempt/events': { may: 'attempt', body: { type: 'log', message: 'hello' } },
  'POST /v1/attempt/undo': { may: 'attempt' },
  'POST /v1/attempt/result': { may: 'attempt', body: { parked: true } },
  'GET /v1/attempt/record': { may: 'attempt' },
  'POST /v1/attempt/reports': {
    may: 'attempt',
    body: { messages: [{ type: 'log', message: 'hello' }], after: 0 },
  },
  'POST /v1/attempt/outcome': {
    may: 'attempt',
    body: { outcome: { kind: 'parked', seen: 0, waits: [{ name: 'unopened', kind: 'sleep' }] } },
  },

  'GET /v1/agents': { may: `${READ} agents attempt`, shared: true },
  'GET /v1/agents/{name}': { may: `${READ} agents attempt`, shared: true },
  'PUT /v1/agents/{name}': { may: 'root', body: { image: 'example:1' }, ends: true },
  'DELETE /v1/agents/{name}': { may: 'root' },
  'POST /v1/agents/{name}/pause': { may: 'root', ends: true },
  'POST /v1/agents/{name}/resume': { may: 'root' },
  'GET /v1/workers': { may: READ, shared: true },

  'GET /v1/changes': { may: READ },
  'GET /v1/activity': { may: READ, changes: true },
  'GET /v1/attention': { may: READ, changes: true },

  'GET /v1/schedules': { may: READ },
  'GET /v1/schedules/{name}': { may: READ },
  'PUT /v1/schedules/{name}': { may: ADMINS, body: { every: '300d', task } },
  'DELETE /v1/schedules/{name}': { may: ADMINS },

  'GET /v1/models': { may: `${READ} attempt`, shared: true },
  'POST /v1/models/chat': { may: `${ADMINS} attempt`, body: { messages } },
  'GET /openai/v1/models': { may: `${READ} attempt`, shared: true },
  'POST /openai/v1/chat/completions': { may: `${ADMINS} attempt`, body: { messages } },
  'GET /openai/v1/models/{id}': { may: `${READ} attempt`, shared: true },
  'POST /openai/v1/responses': { may: `${ADMINS} attempt`, body: { input: 'hello' } },
  'POST /anthropic/v1/messages': { may: `${ADMINS} attempt`, body: { messages } },
  'POST /anthropic/v1/messages/count_tokens': { may: `${ADMINS} attempt`, body: { messages } },
  'POST /anthropic/messages': { may: `${ADMINS} attempt`, body: { messages } },
  'POST /anthropic/messages/count_tokens': { may: `${ADMINS} attempt`, body: { messages } },
  'POST /openai/v1/embeddings': { may: `${ADMINS} attempt`, body: { input: 'hello' } },
  'GET /v1/usage': { may: READ },
  'GET /v1/budgets': { may: READ },
  'GET /v1/budgets/{period}': { may: READ },
  'PUT /v1/budgets/{period}': { may: ADMINS, body: { usd: 100 } },
  'DELETE /v1/budgets/{period}': { may: ADMINS },

  'GET /v1/agents/{name}/memories': { may: `${READ} attempt` },
  'GET /v1/agents/{name}/memories/{id}': { may: `${READ} attempt` },
  'POST /v1/agents/{name}/memories': { may: `${SUBMIT} attempt`, body: { content: 'a fact' } },
  'POST /v1/agents/{name}/memories/batch': {
    may: `${SUBMIT} attempt`,
    body: { memories: [{ content: 'a fact' }] },
  },
  'POST /v1/agents/{name}/memories/documents': {
    may: `${SUBMIT} attempt`,
    body: { source: 'a', text: 'a text' },
  },
  'POST /v1/agents/{name}/memories/search': { may: `${READ} attempt`, body: { query: 'private' } },
  'POST /v1/agents/{name}/memories/lookup': { may: `${READ} attempt`, body: { ids: ['{memories}'] } },
  'POST /v1/agents/{name}/memories/context': { may: 'attempt', body: { query: 'private' } },
  'POST /v1/agents/{name}/memories/messages': { may: 'attempt', body: { messages, step: 'a' } },
  'POST /v1/agents/{name}/memories/forget': {
    may: `${SUBMIT} attempt`,
    body: { id: '{memories}' },
    ends: true,
  },
  'DELETE /v1/agents/{name}/memories/{id}': { may: `${SUBMIT} attempt` },
  'DELETE /v1/memories': { may: SUBMIT, query: { subject: '{subjects}' } },
  'GET /v1/consolidations/{id}': { may: `${READ} attempt`, isAbsent: true },
  'PUT /v1/consolidations/{id}': {
    may: `${SUBMIT} attempt`,
    body: { messages: ['{memories}'], consulted: [], summary: 'a summary', facts: [] },
  },

  'GET /v1/channels': { may: `${READ} attempt` },
  'GET /v1/channels/{channel}': { may: `${READ} attempt` },
  'PUT /v1/channels/{channel}': { may: `${SUBMIT} attempt`, body: { members: ['flow'] } },
  'DELETE /v1/channels/{channel}': { may: ADMINS },
  'GET /v1/channels/{channel}/messages': { may: `${READ} attempt` },
  'POST /v1/channels/{channel}/messages': { may: `${SUBMIT} attempt`, body: { data: 1 } },
  'POST /v1/agents/{name}/messages': { may: `${SUBMIT} agents attempt`, body: { data: 1 } },
  'GET /v1/board': { may: `${READ} attempt` },
  'GET /v1/board/{key}': { may: `${READ} attempt` },
  'PUT /v1/board/{key}': { may: `${SUBMIT} attempt`, body: { value: 1 } },
  'DELETE /v1/board/{key}': { may: `${SUBMIT} attempt` },
  'GET /v1/claims': { may: READ },
  'GET /v1/claims/{key}': { may: READ },
  'PUT /v1/claims/{key}': { may: 'attempt' },
  'DELETE /v1/claims/{key}': { may: ADMINS },

  'GET /v1/rooms': { may: READ },
  'GET /v1/rooms/{name}': { may: `${READ} room` },
  'PUT /v1/rooms/{name}': { may: ADMINS, body: { personas: [] } },
  'DELETE /v1/rooms/{name}': { may: ADMINS },
  'GET /v1/rooms/{name}/status': { may: `${READ} room attempt` },
  'POST /v1/rooms/{name}/pause': { may: SUBMIT },
  'POST /v1/rooms/{name}/resume': { may: SUBMIT },
  'POST /v1/rooms/{name}/forget': { may: SUBMIT, body: { ids: [] } },
  'GET /v1/rooms/{name}/messages': { may: `${READ} room attempt` },
  'POST /v1/rooms/{name}/messages': { may: `${SUBMIT} room attempt`, body: { content: 'hello' } },
  'POST /v1/channels/rooms.{name}/messages': { may: `${SUBMIT} attempt`, body: { data: 'hello' } },
  'GET /v1/rooms/{name}/export': { may: `${READ} room` },
  'GET /v1/rooms/{name}/scene': { only: "a persona's turn", query: { duty: 'speak', upTo: 1 } },
  'PUT /v1/rooms/{name}/summary': { only: "a room's scribe", body: { summary: '', facts: [] } },

  'GET /v1/credentials': { may: ADMINS },
  'GET /v1/credentials/{name}': { may: ADMINS },
  'PUT /v1/credentials/{name}': { may: ADMINS, body: { value: 'a-value-to-keep' } },
  'DELETE /v1/credentials/{name}': { may: ADMINS },
  'GET /v1/attempt/credentials/{name}': { may: 'attempt' },

  'GET /v1/webhooks': { may: ADMINS },
  'GET /v1/webhooks/{name}': { may: ADMINS },
  'PUT /v1/webhooks/{name}': { may: ADMINS, body: { url: '{receiver}', events: ['agent.offline'] } },
  'DELETE /v1/webhooks/{name}': { may: ADMINS },
  'GET /v1/webhook-secret': { may: ADMINS },
  'PUT /v1/webhook-secret': { may: ADMINS, body: { secret: `whsec_${btoa('s'.repeat(32))}` } },
  'GET /v1/webhook-deliveries': { may: ADMINS },
  'GET /v1/webhook-deliveries/{id}': { may: ADMINS },
  'POST /v1/webhook-deliveries/{id}/resend': { may: ADMINS },
};

const GET_TASK = { name: 'get_task', arguments: { taskId: '{tasks}', wait: 0 } };

/**
 * The calls of `POST /mcp`, which OpenAPI does not describe. The route lets in `MCP_CALLERS`. Of those, `may` lists the
 * kinds whose call is carried out.
 */
export const MCP_CALLERS = `${SUBMIT} agents attempt ${CUSTOMERS}`;
export const MCP_TABLE = {
  'tools/list': { may: MCP_CALLERS },
  "an agent's tool": { may: MCP_CALLERS, call: { name: 'flow', arguments: task.input } },
  "another agent's tool": {
    may: `${SUBMIT} attempt subject`,
    call: { name: 'one-slot', arguments: task.input },
  },
  get_task: { may: `${ADMINS} agents attempt ${CUSTOMERS}`, call: GET_TASK },
};
