import type { StandardSchemaV1 } from '@standard-schema/spec';
import type { Readable } from 'stream';
export namespace sdk {
  export { ChildFailedError, FatalError, createWorker, defineAgent, defineTool, formTeam, type AgentDefinition, type AgentMemory, type AgentTool, type Answer, type ApprovalResult, type Artifact, type Artifacts, type Ballot, type ChildResult, type Context, type Delivered, type Duration, type FunctionTool, type InProcessWorker, type Invitation, type LlmRequest, type LlmResult, type McpServer, type McpTool, type Member, type Memory, type MemoryContext, type Message, type ModelUsage, type Motion, type Peer, type Prompt, type PromptRequest, type Recalled, type Schema, type SignalResult, type StartContext, type StepContext, type TaskInfo, type TaskRequest, type Team, type Tender, type Tool, type ToolContext, type VoteResult, type WorkerOptions, vote };
}
export namespace client {
  export { ApiError, Client, RoomConnection, TaskFailedError, createClient, type Activity, type Agent, type Approval, type Artifact, type ArtifactBody, type ArtifactOptions, type Attempt, type Attention, type AuditEntry, type AuditFilter, type BatchItem, type Board, type BoardEntry, type BudgetChange, type BudgetStatus, type Budgets, type CallOptions, type ChangeOptions, type Channel, type ChannelMessage, type Channels, type ChatEnding, type ChatOptions, type ChatReply, type ChatRequest, type Claims, type ClientOptions, type CursorOptions, type Decision, type DeliveryFilter, type DocumentRequest, type Erasure, type EventOptions, type ForkRequest, type GraphRequest, type Identity, type ImageAgentInput, type Insight, type Key, type KeyClaim, type KeyRequest, type Keys, type Logs, type Memories, type Memory, type MemoryFilter, type MemoryListOptions, type MemoryRequest, type Merge, type Message, type MessageData, type Model, type ModelUsage, type Models, type NewKey, type Page, type PageOptions, type Privacy, type PublishOptions, type RangeOptions, type Reason, type Recalled, type RememberOptions, type Room, type RoomConnectionState, type RoomEndpoint, type RoomHistoryOptions, type RoomMessage, type RoomOptions, type RoomPost, type RoomRequest, type RoomSocket, type RoomStatus, type Rooms, type Schedule, type ScheduleRequest, type Scope, type SearchRequest, type SecretStatus, type StatusData, type Step, type SubjectExport, type SubmitOptions, type Task, type TaskError, type TaskEvent, type TaskFilter, type TaskRequest, type TaskState, type TenantBudget, type TenantBudgetRequest, type Timeline, type TreeNode, type UsageLine, type UsageOptions, type Webhook, type WebhookDelivery, type WebhookEvent, type WebhookRequest, type Webhooks, type WelcomeData, type Worker, type WriteOptions };
}
export namespace testing {
  export { tryAgent, type Reply, type ScriptedReply, type Trial, type TrialOptions };
}
interface Abridged {
  omitted?: true;
}
type Activity = { intervalMs: number; points: { at: string; succeeded: number; failed: number; cancelled: number; starts: number; meanWaitMs: number | null; longestWaitMs: number | null; backlog: number; tokens: number; usd: number; }[]; now: { queued: number; running: number; waiting: number; }; };
type Agent = { name: string; description: string; mode: "dynamic" | "persistent"; capabilities: string[]; version: number; image: string | null; isolation: "namespaces" | "none" | "pod" | "process" | null; handlers: { run: boolean; on: string[]; bid: boolean; lead: boolean; }; persona: string | null; status: "offline" | "online" | "paused"; input: Record<string, unknown> | null; output: Record<string, unknown> | null; workers: number; slots: number; running: number; backlog: number; };
interface AgentDefinition<Input = unknown, Output = unknown> {
  input?: Schema<Input>;
  output?: Schema<unknown, Output>;
  start?: ((context: StartContext) => unknown);
  health?: (() => unknown);
  stop?: (() => unknown);
  run?: ((input: Input, ctx: Context) => Awaitable<Output>);
  on?: Record<string, (message: Delivered, ctx: Context) => unknown>;
  bid?: ((task: Tender<Input>) => Awaitable<number | null | undefined>);
  lead?: ((task: Tender<unknown>, members: Member[]) => Awaitable<string | null | undefined>);
  name: string;
  description?: string;
  capabilities?: string[];
  version?: number;
  mode?: "dynamic" | "persistent";
  concurrency?: number;
  overflow?: number;
  timeout?: string | number;
  deadline?: string | number;
  retry?: { attempts?: number; backoff?: string | number; };
  healthEvery?: string | number;
  sandbox?: { memory?: string | number; cpu?: number; env?: string[]; files?: string[]; network?: boolean; required?: boolean; };
  allow?: { agents?: string[]; channels?: string[]; board?: string[]; models?: string[]; knowledge?: boolean; };
  memory?: boolean | { window?: number; summarizeEvery?: number; halfLife?: string | number; max?: number; recall?: number; knowledge?: boolean; model?: string; };
}
interface AgentMemory {
  remember: (name: string, memory: MemoryRequest) => Promise<{ id: string; }>;
  recall: (name: string, search: Omit<SearchRequest, "tenant">) => Promise<Recalled[]>;
  forget: (name: string, filter: MemoryFilter) => Promise<number>;
  append: (name: string, messages: { role: "assistant" | "user"; content: string; }[], options?: { model?: string; }) => Promise<void>;
  context: (name: string, options?: { query?: string; }) => Promise<MemoryContext>;
  prompt: (name: string, request: PromptRequest) => Promise<Prompt>;
}
interface AgentTool {
  agent: string;
  description?: string;
  approve?: boolean;
}
interface Answer<Data = unknown> {
  from: string;
  data: Data;
}
declare class ApiError extends Error {
  constructor(problem: Pick<{ type: string; title: string; status: number; detail: string; code: "backlog_full" | "budget_exhausted" | "conflict" | "forbidden" | "idempotency_mismatch" | "internal" | "invalid_input" | "invalid_request" | "not_found" | "precondition_failed" | "rate_limited" | "too_large" | "unauthorized" | "unavailable" | "unknown_agent"; issues?: { path: string; message: string; }[]; }, "detail" | "issues" | "status"> & { code: "backlog_full" | "budget_exhausted" | "conflict" | "forbidden" | "idempotency_mismatch" | "internal" | "invalid_input" | "invalid_request" | "not_found" | "precondition_failed" | "rate_limited" | "too_large" | "unauthorized" | "unavailable" | "unknown_agent" | "unreachable"; });
  readonly name: "ApiError";
  readonly code: "backlog_full" | "budget_exhausted" | "conflict" | "forbidden" | "idempotency_mismatch" | "internal" | "invalid_input" | "invalid_request" | "not_found" | "precondition_failed" | "rate_limited" | "too_large" | "unauthorized" | "unavailable" | "unknown_agent" | "unreachable";
  readonly status: number;
  readonly issues: Issue[];
}
type Approval = { id: string; taskId: string; rootId: string; agent: string; name: string; summary: string; data: unknown; createdAt: string; expiresAt: string | null; };
interface ApprovalResult<Data = unknown> {
  approved: boolean;
  data: Data;
  comment: string | null;
  by: string | null;
  timedOut: boolean;
}
type Artifact = { name: string; size: number; contentType: string; createdAt: string; };
type ArtifactBody = string | AsyncIterable<Uint8Array<ArrayBufferLike>> | Uint8Array<ArrayBufferLike>;
interface ArtifactOptions {
  contentType?: string;
  retryFor?: number;
  tenant?: string;
  signal?: AbortSignal;
}
interface Artifacts {
  put: (name: string, body: ArtifactBody, options?: ArtifactOptions) => Promise<Artifact>;
  get: (name: string, options?: { taskId?: string; }) => Promise<Readable>;
}
type Attempt = { attempt: number; workerId: string; workerName: string; mode: "dynamic" | "persistent"; version: number; routing: string; outcome: "cancelled" | "failed" | "lost" | "parked" | "released" | "succeeded" | null; error: TaskError | null; cpuMs: number | null; memoryBytes: number | null; startedAt: string; finishedAt: string | null; };
type Attention = { approvals: { count: number; oldestAt: string | null; }; budgets: { usd: number | null; tokens: number | null; onExhausted: "fail" | "pause"; spent: { inputTokens: number; outputTokens: number; usd: number; }; reserved: { usd: number; tokens: number; }; taskId?: string; agent?: string; period?: "day" | "month"; paused: number; }[]; agents: { name: string; status: "offline" | "paused"; backlog: number; }[]; failures: { agent: string; code: "agent_error" | "budget_exhausted" | "cancelled" | "child_failed" | "deadline" | "invalid_input" | "invalid_output" | "launch_failed" | "model_error" | "no_model" | "out_of_memory" | "step_conflict" | "timeout" | "too_large" | "worker_lost"; message: string; count: number; taskId: string; failedAt: string; }[]; moreFailures: boolean; };
type AuditEntry = { id: string; at: string; actor: string; keyId: string | null; action: string; target: string; tenant: string | null; details: Record<string, unknown>; };
type AuditFilter = { action?: string; actor?: string; target?: string; };
type Awaitable<Value> = Value | Promise<Value>;
interface Ballot {
  from: string;
  choice: string;
  reason?: string;
}
type BatchItem = { idempotencyKey?: string; agent?: string; needs?: string[]; goal?: string; input?: unknown; tenant?: string; labels?: Record<string, string>; priority?: number; timeout?: string | number; deadline?: string | number; retry?: { attempts?: number; backoff?: string | number; }; delay?: string | number; thread?: string; subject?: string; limit?: { key: string; max: number; per?: string | number; }; budget?: { usd?: number; tokens?: number; onExhausted?: "fail" | "pause"; depth?: number; tasks?: number; }; allocation?: "auction"; cluster?: string; webhook?: string; };
interface Board {
  get: <Value = unknown>(key: string, options?: CallOptions) => Promise<BoardEntry<Value> | undefined>;
  put: <Value>(key: string, value: Value, options?: WriteOptions) => Promise<BoardEntry<Value>>;
  update: <Value>(key: string, merge: Merge<Value>, options?: SubmitOptions) => Promise<BoardEntry<Value>>;
  list: (options?: PageOptions) => Promise<Page<BoardEntry>>;
  delete: (key: string, options?: CallOptions) => Promise<void>;
}
type BoardEntry<Value = unknown> = Omit<{ key: string; value: unknown; version: number; from: string; updatedAt: string; }, "value"> & { value: Value; };
type BudgetChange = { usd?: number | null; tokens?: number | null; onExhausted?: "fail" | "pause"; };
type BudgetStatus = { usd: number | null; tokens: number | null; onExhausted: "fail" | "pause"; spent: { inputTokens: number; outputTokens: number; usd: number; }; reserved: { usd: number; tokens: number; }; };
interface Budgets {
  ofTask: (id: string, options?: CallOptions) => Promise<BudgetStatus>;
  change: (id: string, change: BudgetChange, options?: CallOptions) => Promise<BudgetStatus>;
  list: (options?: PageOptions) => Promise<Page<TenantBudget>>;
  get: (period: "day" | "month", options?: CallOptions) => Promise<TenantBudget>;
  put: (period: "day" | "month", budget: TenantBudgetRequest, options?: CallOptions) => Promise<TenantBudget>;
  delete: (period: "day" | "month", options?: CallOptions) => Promise<void>;
  usage: (options?: UsageOptions) => Promise<Page<UsageLine>>;
}
interface CallOptions {
  retryFor?: number;
  tenant?: string;
  signal?: AbortSignal;
}
interface ChangeOptions {
  retryFor?: number;
  tenant?: string;
  signal?: AbortSignal;
  taskId?: string;
}
type Channel = { members: string[] | null; name: string; seq: number; subscribers: string[]; };
type ChannelMessage<Data = unknown> = Omit<{ id: string; channel: string; seq: number; from: string; data: unknown; createdAt: string; }, "data"> & { data: Data; };
interface Channels {
  publish: (channel: string, data: unknown, options?: PublishOptions) => Promise<ChannelMessage>;
  send: (agent: string, data: unknown, options?: PublishOptions) => Promise<ChannelMessage>;
  history: <Data = unknown>(channel: string, options?: PageOptions) => Promise<Page<ChannelMessage<Data>>>;
  follow: <Data = unknown>(channel: string, options?: (CallOptions & { cursor?: number; })) => AsyncGenerator<ChannelMessage<Data>, any, any>;
  list: (options?: PageOptions) => Promise<Page<Channel>>;
  get: (channel: string, options?: CallOptions) => Promise<Channel>;
  put: (channel: string, request: { members: string[] | null; }, options?: CallOptions) => Promise<Channel>;
  delete: (channel: string, options?: CallOptions) => Promise<void>;
}
type ChatEnding = { type: "reply"; reply: ChatReply; } | { type: "failure"; failure: ChatFailure; } | { type: "paused"; shortfall: { budget: string; nanoUsd: number; tokens: number; }; };
interface ChatFailure {
  code: "budget_exhausted" | "model_error" | "no_model";
  message: string;
  retryable: boolean;
}
interface ChatOptions {
  traceparent?: string;
  onText?: ((text: string) => void);
  retryFor?: number;
  tenant?: string;
  signal?: AbortSignal;
}
interface ChatReply {
  model: string;
  text: string;
  reasoning?: string;
  toolCalls: { id: string; name: string; arguments: string; }[];
  finish: "length" | "stop" | "tool_calls";
  usage: ModelUsage;
}
type ChatRequest = { model?: string; system?: string; messages: (Message)[]; tools?: { name: string; description: string; input: Record<string, unknown>; }[]; schema?: Record<string, unknown>; maxTokens?: number; temperature?: number; stream?: boolean; };
declare class ChildFailedError extends Error {
  constructor(message: string, child?: Omit<ChildResult, "output">);
  readonly code: "agent_error" | "budget_exhausted" | "cancelled" | "child_failed" | "deadline" | "invalid_input" | "invalid_output" | "launch_failed" | "model_error" | "no_model" | "out_of_memory" | "step_conflict" | "timeout" | "too_large" | "worker_lost";
  readonly retryable: boolean;
  readonly child?: Omit<ChildResult, "output">;
  readonly name: "ChildFailedError";
}
type ChildResult<Output = unknown> = { id: string; state: "succeeded"; output: Output; error: null; } | { id: string; state: "cancelled" | "failed"; output: null; error: TaskError; };
interface Claims {
  take: (key: string, options?: CallOptions) => Promise<boolean>;
  get: (key: string, options?: CallOptions) => Promise<KeyClaim>;
  list: (options?: PageOptions) => Promise<Page<KeyClaim>>;
  delete: (key: string, options?: CallOptions) => Promise<void>;
}
declare class Client {
  constructor(options?: ClientOptions);
  readonly board: Board;
  readonly channels: Channels;
  readonly claims: Claims;
  readonly keys: Keys;
  readonly budgets: Budgets;
  readonly insight: Insight;
  readonly models: Models;
  readonly memories: Memories;
  readonly privacy: Privacy;
  readonly rooms: Rooms;
  readonly webhooks: Webhooks;
  me: (options?: CallOptions) => Promise<Identity>;
  audit: (options?: (AuditFilter & PageOptions)) => Promise<Page<AuditEntry>>;
  submit: <Output = unknown>(request: TaskRequest, options?: SubmitOptions) => Promise<Task<Output>>;
  submitBatch: (tasks: BatchItem[], options?: SubmitOptions) => Promise<Task[]>;
  submitGraph: (graph: GraphRequest, options?: SubmitOptions) => Promise<Task<Record<string, unknown>>>;
  fork: (id: string, request: ForkRequest, options?: SubmitOptions) => Promise<Task>;
  run: <Output = unknown>(request: TaskRequest, options?: SubmitOptions) => Promise<Output>;
  get: <Output = unknown>(id: string, options?: CallOptions) => Promise<Task<Output>>;
  wait: <Output = unknown>(id: string, options?: CallOptions) => Promise<Task<Output>>;
  list: (filter?: (TaskFilter & PageOptions)) => Promise<Page<Task>>;
  outlines: (filter?: (TaskFilter & PageOptions)) => Promise<Page<TreeNode>>;
  tree: (id: string, options?: PageOptions) => Promise<Page<TreeNode>>;
  steps: (id: string, options?: PageOptions) => Promise<Page<Step>>;
  step: (id: string, name: string, options?: CallOptions) => Promise<Step>;
  attempts: (id: string, options?: PageOptions) => Promise<Page<Attempt>>;
  events: (id: string, options?: EventOptions) => AsyncGenerator<TaskEvent, any, any>;
  cancel: (id: string, options?: CallOptions) => Promise<Task>;
  retry: (id: string, options?: CallOptions) => Promise<Task>;
  delete: (id: string, options?: CallOptions) => Promise<void>;
  cancelAll: (filter: TaskFilter) => Promise<number>;
  retryAll: (filter: TaskFilter) => Promise<number>;
  signal: (id: string, name: string, value?: unknown, options?: CallOptions) => Promise<void>;
  approvals: (options?: PageOptions) => Promise<Page<Approval>>;
  approval: (id: string, options?: CallOptions) => Promise<Approval>;
  decide: (approvalId: string, decision: Decision, options?: CallOptions) => Promise<void>;
  artifacts: (id: string, options?: PageOptions) => Promise<Page<Artifact>>;
  getArtifact: (id: string, name: string, options?: CallOptions) => Promise<Readable>;
  putArtifact: (id: string, name: string, bytes: ArtifactBody, options?: ArtifactOptions) => Promise<Artifact>;
  schedules: (options?: PageOptions) => Promise<Page<Schedule>>;
  schedule: (name: string, options?: CallOptions) => Promise<Schedule>;
  putSchedule: (name: string, schedule: ScheduleRequest, options?: CallOptions) => Promise<Schedule>;
  deleteSchedule: (name: string, options?: CallOptions) => Promise<void>;
  agents: (options?: PageOptions) => Promise<Page<Agent>>;
  agent: (name: string, options?: CallOptions) => Promise<Agent>;
  putAgent: (name: string, agent: ImageAgentInput, options?: CallOptions) => Promise<Agent>;
  deleteAgent: (name: string, options?: CallOptions) => Promise<void>;
  pause: (name: string, options?: CallOptions) => Promise<Agent>;
  resume: (name: string, options?: CallOptions) => Promise<Agent>;
  workers: ({ limit, cursor, signal }?: Omit<PageOptions, "tenant">) => Promise<Page<Worker>>;
}
interface ClientOptions {
  url?: string;
  key?: string;
  tenant?: string;
  retryFor?: number;
}
interface Context {
  readonly claim: (name: string, key: string) => Promise<boolean>;
  readonly board: { get<Value = unknown>(name: string, key: string): Promise<Value | undefined>; update<Value = unknown>(name: string, key: string, merge: Merge<Value>): Promise<Value>; };
  readonly peers: (name: string, options?: { needs?: string[]; }) => Promise<Peer[]>;
  readonly task: TaskInfo;
  readonly signal: AbortSignal;
  readonly token: string;
  readonly inputs: Record<string, unknown>;
  readonly artifacts: Artifacts;
  readonly memory: AgentMemory;
  readonly log: (message: string, fields?: Record<string, unknown>) => void;
  readonly progress: (fraction: number, note?: string) => void;
  readonly emit: (text: string) => void;
  readonly step: <Value>(name: string, work: (context: StepContext) => Value | Promise<Value>) => Promise<Value>;
  readonly call: <Output = unknown>(name: string, task: TaskRequest) => Promise<Output>;
  readonly map: <Output = unknown>(name: string, tasks: TaskRequest[], options?: { concurrency?: number; }) => Promise<ChildResult<Output>[]>;
  readonly detach: (name: string, task: TaskRequest) => Promise<string>;
  readonly sleep: (name: string, duration: Duration) => Promise<void>;
  readonly waitFor: <Value = unknown>(name: string, options?: { timeout?: Duration; }) => Promise<SignalResult<Value>>;
  readonly approve: <Data = unknown>(name: string, request?: { summary?: string; data?: Data; timeout?: Duration; }) => Promise<ApprovalResult<Data>>;
  readonly llm: <Result = null>(name: string, request: LlmRequest<Result>) => Promise<LlmResult<Result>>;
  readonly publish: (name: string, channel: string, data?: unknown) => Promise<string>;
  readonly send: (name: string, agent: string, data?: unknown) => Promise<string>;
  readonly ask: <Data = unknown>(name: string, channel: string, data?: unknown, options?: { timeout?: string | number; min?: number; }) => Promise<Answer<Data>[]>;
  readonly openChannel: (name: string, channel: string, options: { members: string[]; }) => Promise<void>;
}
interface CursorOptions {
  cursor?: string;
  retryFor?: number;
  tenant?: string;
  signal?: AbortSignal;
}
type Decision = { approved: boolean; comment?: string; data?: unknown; };
type Delivered<Data = unknown> = { id: string; channel: string; from: string; data: Data; };
interface DeliveryFilter {
  webhook?: string;
  rootId?: string;
  state?: "delivered" | "failed" | "pending";
  retryFor?: number;
  tenant?: string;
  signal?: AbortSignal;
  limit?: number;
  cursor?: string;
}
type DocumentRequest = { source: string; text: string; importance?: number; subject?: string; tenant?: string; };
type Duration = string | number;
type EndedTask = Abridged & Pick<Task, "agent" | "attempt" | "createdAt" | "error" | "finishedAt" | "id" | "labels" | "output" | "state" | "subject" | "traceId" | "usage">;
type Erasure = { tasks: number; messages: number; memories: number; schedules: number; auditTarget: string; };
interface EventOptions {
  cursor?: string;
  follow?: boolean;
  retryFor?: number;
  tenant?: string;
  signal?: AbortSignal;
}
interface ExhaustedBudget {
  taskId: string | null;
  rootId: string | null;
  period: "day" | "month" | null;
  room: string | null;
  usd: number | null;
  tokens: number | null;
  onExhausted: "fail" | "pause";
  spent: { inputTokens: number; outputTokens: number; usd: number; };
}
declare class FatalError extends Error {
  constructor(message?: string);
  constructor(message?: string, options?: ErrorOptions);
  readonly name: "FatalError";
  readonly retryable: false;
}
type ForkRequest = { fromStep?: string; input?: unknown; };
interface FunctionTool<Input = never> {
  description: string;
  input?: Schema;
  run: (input: Input, context: ToolContext) => unknown;
  approve?: boolean;
}
type GraphRequest = { tasks: Record<string, { webhook?: undefined; after?: string[]; agent?: string; needs?: string[]; goal?: string; input?: unknown; tenant?: string; labels?: Record<string, string>; priority?: number; timeout?: string | number; deadline?: string | number; retry?: { attempts?: number; backoff?: string | number; }; delay?: string | number; thread?: string; subject?: string; limit?: { key: string; max: number; per?: string | number; }; budget?: { usd?: number; tokens?: number; onExhausted?: "fail" | "pause"; depth?: number; tasks?: number; }; allocation?: "auction"; cluster?: string; }>; tenant?: string; subject?: string; labels?: Record<string, string>; priority?: number; deadline?: string | number; budget?: { usd?: number; tokens?: number; onExhausted?: "fail" | "pause"; depth?: number; tasks?: number; }; cluster?: string; webhook?: string; };
type Identity = { name: string; scopes: (Scope)[]; tenant: string | null; agents: string[] | null; task: string | null; room: string | null; };
type ImageAgentInput = { output?: Record<string, unknown>; input?: Record<string, unknown>; description?: string; timeout?: string | number; version?: number; capabilities?: string[]; concurrency?: number; deadline?: string | number; retry?: { attempts?: number; backoff?: string | number; }; memory?: boolean | { window?: number; summarizeEvery?: number; halfLife?: string | number; max?: number; recall?: number; knowledge?: boolean; model?: string; }; allow?: { agents?: string[]; channels?: string[]; board?: string[]; models?: string[]; knowledge?: boolean; }; name?: string; mode?: "dynamic"; sandbox?: { env?: string[]; memory?: string | number; cpu?: number; network?: boolean; required?: boolean; }; image: string; command?: string[]; secret?: string; };
interface InProcessWorker {
  readonly id: string;
  stop: () => Promise<void>;
}
interface Insight {
  activity: (options?: RangeOptions) => Promise<Activity>;
  attention: (options?: RangeOptions) => Promise<Attention>;
  timeline: (id: string, options?: CursorOptions) => Promise<Timeline>;
  logs: (id: string, options?: CursorOptions) => Promise<Logs>;
  changes: (options?: ChangeOptions) => AsyncGenerator<void, any, any>;
}
interface Invitation {
  needs: string[];
  purpose?: unknown;
  channel?: string;
  timeout?: Duration;
}
interface Issue {
  path: string;
  message: string;
}
type Key = { name: string; scopes: (Scope)[]; tenant: string | null; agents: string[] | null; task: string | null; room: string | null; id: string; rate: number; expiresAt: string | null; createdAt: string; };
type KeyClaim = { key: string; taskId: string; agent: string; state: "done" | "held"; };
type KeyRequest = { name: string; scopes: (Scope)[]; tenant?: string; agents?: string[]; task?: string; room?: string; expiresIn?: string | number; rate?: number; };
interface Keys {
  create: (request: KeyRequest, { signal }?: CallOptions) => Promise<NewKey>;
  list: (options?: PageOptions) => Promise<Page<Key>>;
  revoke: (id: string, options?: CallOptions) => Promise<void>;
}
interface LlmRequest<Result = unknown> {
  model?: string;
  system?: string;
  prompt?: string;
  messages?: (Message)[];
  maxTokens?: number;
  temperature?: number;
  schema?: Schema<Result>;
  check?: ((object: Result) => string | undefined);
  tools?: (AgentTool | McpTool)[] | Record<string, Tool>;
  maxTurns?: number;
  stream?: boolean;
}
interface LlmResult<Result = unknown> {
  text: string;
  object: Result;
  usage: ModelUsage;
  finish: "length" | "stop";
  messages: (Message)[];
}
type LogEvent = { id: string; type: "log"; taskId: string; attempt: number; at: string; data: { message: string; fields?: Record<string, unknown>; }; } | { id: string; type: "progress"; taskId: string; attempt: number; at: string; data: { fraction: number; note?: string; }; } | { id: string; type: "reset"; taskId: string; attempt: number; at: string; data: { after: string; }; } | { id: string; type: "text"; taskId: string; attempt: number; at: string; data: { text: string; }; };
type Logs = Omit<{ cursor: string; more: boolean; items: { id: string; type: "log" | "progress" | "reset" | "text"; taskId: string; attempt: number; at: string; data: { [x: string]: unknown; }; }[]; }, "items"> & { items: LogEvent[]; };
type McpServer = { url: string; headers?: Record<string, string>; } | { command: string[]; env?: Record<string, string>; cwd?: string; };
interface McpTool {
  mcp: string | string[] | McpServer;
  only?: string[];
  approve?: boolean;
}
interface Member {
  name: string;
  capabilities: string[];
  slots: number;
  running: number;
}
interface Memories {
  remember: (agent: string, memory: MemoryRequest, options?: RememberOptions) => Promise<Memory>;
  rememberAll: (agent: string, memories: { content: string; kind?: "document" | "fact" | "message" | "observation" | "summary"; importance?: number; subject?: string | null; thread?: string | null; role?: "assistant" | "user" | null; source?: string | null; createdAt?: string; id?: string; agent?: string; taskId?: string | null; madeFrom?: string[]; recalledAt?: string; }[], options?: RememberOptions) => Promise<Memory[]>;
  load: (agent: string, document: DocumentRequest, options?: CallOptions) => Promise<{ chunks: number; added: number; removed: number; }>;
  search: (agent: string, search: SearchRequest, options?: CallOptions) => Promise<Recalled[]>;
  list: (agent: string, options?: MemoryListOptions) => Promise<Page<Memory>>;
  lookUp: (agent: string, ids: string[], options?: CallOptions) => Promise<Memory[]>;
  forget: (agent: string, filter: MemoryFilter, options?: CallOptions) => Promise<number>;
  erase: (subject: string, options?: CallOptions) => Promise<number>;
  context: (agent: string, query?: string, options?: CallOptions) => Promise<MemoryContext>;
  append: (agent: string, request: { messages: { role: "assistant" | "user"; content: string; }[]; step: string; model?: string; }, options?: CallOptions) => Promise<Memory[]>;
  consolidation: (id: string, options?: CallOptions) => Promise<{ model?: string; summary: Memory | null; messages: Memory[]; facts: Memory[]; }>;
  conclude: (id: string, result: { messages: string[]; consulted: string[]; summary: string; facts: { content: string; importance: number; madeFrom: string[]; repeats?: string; replaces: string[]; }[]; }, options?: CallOptions) => Promise<void>;
}
type Memory = { id: string; agent: string; kind: "document" | "fact" | "message" | "observation" | "summary"; content: string; importance: number; subject: string | null; thread: string | null; role: "assistant" | "user" | null; source: string | null; taskId: string | null; madeFrom: string[]; createdAt: string; recalledAt: string; };
type MemoryContext = { summary: Memory | null; messages: Memory[]; memories: Recalled[]; };
type MemoryFilter = { subject?: string; thread?: string; source?: string; kind?: "document" | "fact" | "message" | "observation" | "summary"; id?: string; ids?: string[]; };
interface MemoryListOptions {
  subject?: string;
  thread?: string;
  source?: string;
  kind?: "document" | "fact" | "message" | "observation" | "summary";
  order?: "newest" | "oldest";
  retryFor?: number;
  tenant?: string;
  signal?: AbortSignal;
  limit?: number;
  cursor?: string;
}
type MemoryRequest = { content: string; kind?: "document" | "fact" | "message" | "observation" | "summary"; importance?: number; subject?: string | null; thread?: string | null; role?: "assistant" | "user" | null; source?: string | null; createdAt?: string; };
type Merge<Value> = (current: Value | undefined) => Value | Promise<Value>;
type Message = { role: "system" | "user"; content: string; } | { role: "assistant"; content: string; reasoning?: string; toolCalls?: { id: string; name: string; arguments: string; }[]; } | { role: "tool"; toolCallId: string; name: string; content: string; isError?: boolean; };
interface MessageData {
  id: string;
  seq: number;
  sender_name: string;
  content: string;
  timestamp: string;
  role: "assistant" | "system" | "user";
  agent: string | null;
  client_id: string | null;
}
type Model = { name: string; provider: string; type?: "chat" | "embedding"; contextWindow: number; maxTokens: number; };
interface ModelUsage {
  inputTokens: number;
  outputTokens: number;
  usd: number;
}
interface Models {
  list: (options?: PageOptions) => Promise<Page<Model>>;
  chat: (request: ChatRequest, options?: ChatOptions) => Promise<ChatEnding>;
}
interface Motion {
  channel: string;
  question: unknown;
  options?: string[];
  rule?: "majority" | "unanimous" | "weighted";
  weights?: Record<string, number>;
  quorum?: number;
  timeout?: Duration;
}
type NewKey = { name: string; scopes: (Scope)[]; tenant: string | null; agents: string[] | null; task: string | null; room: string | null; id: string; rate: number; expiresAt: string | null; createdAt: string; key: string; };
interface Page<Item> {
  items: Item[];
  next: string | null;
}
interface PageOptions {
  limit?: number;
  cursor?: string;
  retryFor?: number;
  tenant?: string;
  signal?: AbortSignal;
}
type Peer = { name: string; description: string; capabilities: string[]; };
interface Privacy {
  exportSubject: (subject: string, options?: CallOptions) => Promise<Readable>;
  eraseSubject: (subject: string, options?: CallOptions) => Promise<Erasure>;
  secretStatus: ({ signal }?: Pick<CallOptions, "signal">) => Promise<SecretStatus>;
}
interface Prompt {
  messages: (Message)[];
  prompt: string;
  system?: string;
  model?: string;
  maxTokens?: number;
}
interface PromptRequest {
  prompt: string;
  system?: string;
  model?: string;
  maxTokens?: number;
  reserve?: number;
  recall?: boolean;
}
interface PublishOptions {
  subject?: string;
  retryFor?: number;
  tenant?: string;
  signal?: AbortSignal;
  idempotencyKey?: string;
  traceparent?: string;
}
interface RangeOptions {
  range?: "1h" | "24h" | "30d" | "6h" | "7d";
  retryFor?: number;
  tenant?: string;
  signal?: AbortSignal;
}
type Reason = { code: "after" | "approval" | "backoff" | "budget" | "children" | "delayed" | "limit" | "no_queue" | "no_sandbox" | "no_slot" | "no_worker" | "paused" | "signal" | "sleep" | "starting" | "thread" | "version"; message: string; approvalId?: string; signal?: string; taskId?: string; period?: "day" | "month"; };
type Recalled = { id: string; agent: string; kind: "document" | "fact" | "message" | "observation" | "summary"; content: string; importance: number; subject: string | null; thread: string | null; role: "assistant" | "user" | null; source: string | null; taskId: string | null; madeFrom: string[]; createdAt: string; recalledAt: string; score: number; };
interface RememberOptions {
  retryFor?: number;
  tenant?: string;
  signal?: AbortSignal;
  idempotencyKey?: string;
}
type Reply = string | Error | { text?: string; object?: unknown; toolCalls?: { name: string; input?: unknown; }[]; };
type Room = Omit<{ name: string; tenant: string; personas: string[]; topic: string; roundEvery: number | null; alone: boolean; maxDelay: number; budget: { usd?: number; tokens?: number; }; triggers: Record<string, unknown>[]; paused: boolean; seq: number; peopleCount: number; createdAt: string; }, "triggers"> & { triggers: { words: string[]; sender?: string; publish?: string; task?: { input?: unknown; limit?: { key: string; max: number; per?: number; }; agent?: string; subject?: string; thread?: string; timeout?: number; priority?: number; budget?: { usd?: number; tokens?: number; onExhausted?: "fail" | "pause"; depth?: number; tasks?: number; }; deadline?: number; retry?: { attempts?: number; backoff?: number; }; cluster?: string; labels?: Record<string, string>; needs?: string[]; goal?: string; delay?: number; allocation?: "auction"; webhook?: string; }; }[]; };
declare class RoomConnection {
  constructor(endpoint: RoomEndpoint, options?: RoomOptions);
  state: RoomConnectionState;
  cursor: number | undefined;
  say: (content: string, clientId?: string) => Promise<number>;
  askStatus: () => void;
  close: () => void;
}
type RoomConnectionState = "closed" | "connecting" | "open" | "reconnecting";
interface RoomEndpoint {
  url: string;
  room: string;
  token?: string;
  headers?: Record<string, string>;
  open: (url: string) => RoomSocket;
}
interface RoomHistoryOptions {
  order?: "newest" | "oldest";
  retryFor?: number;
  tenant?: string;
  signal?: AbortSignal;
  limit?: number;
  cursor?: string;
}
type RoomMessage = { id: string; room: string; seq: number; role: "assistant" | "system" | "user"; sender: string; agent: string | null; content: string; clientId: string | null; createdAt: string; };
interface RoomOptions {
  username?: string;
  subject?: string;
  tenant?: string;
  cursor?: number;
  present?: boolean;
  onMessage?: ((message: MessageData) => void);
  onWelcome?: ((welcome: WelcomeData) => void);
  onStatus?: ((status: StatusData) => void);
  onTyping?: ((names: string[]) => void);
  onState?: ((state: RoomConnectionState, error?: ApiError) => void);
}
type RoomPost = { content: string; username?: string; clientId?: string; subject?: string; tenant?: string; };
type RoomRequest = { personas: string[]; topic?: string; roundEvery?: string | number | null; alone?: boolean; maxDelay?: string | number; budget?: { usd?: number; tokens?: number; }; triggers?: { words: string[]; sender?: string; publish?: string; task?: { input?: unknown; limit?: { key: string; max: number; per?: string | number; }; agent?: string; subject?: string; thread?: string; timeout?: string | number; priority?: number; budget?: { usd?: number; tokens?: number; onExhausted?: "fail" | "pause"; depth?: number; tasks?: number; }; deadline?: string | number; retry?: { attempts?: number; backoff?: string | number; }; cluster?: string; labels?: Record<string, string>; needs?: string[]; goal?: string; delay?: string | number; allocation?: "auction"; webhook?: string; }; }[]; tenant?: string; };
interface RoomSocket {
  send: (text: string) => void;
  close: () => void;
  addEventListener: { (type: "message", listener: (event: { data: unknown; }) => void): void; (type: "close", listener: (event: { code: number; }) => void): void; (type: "error", listener: () => void): void; };
}
type RoomStatus = { room: string; topic: string; paused: boolean; seq: number; people: string[]; peopleCount: number; personas: { agent: string; name: string; description: string; online: boolean; mood: string; goals: string[]; focus: string; }[]; typing: string[]; budget: { usd: number | null; tokens: number | null; spentUsd: number; spentTokens: number; resetsAt: string; }; notice: string | null; };
interface Rooms {
  put: (name: string, room: RoomRequest, options?: CallOptions) => Promise<Room>;
  get: (name: string, options?: CallOptions) => Promise<Room>;
  list: (options?: PageOptions) => Promise<Page<Room>>;
  delete: (name: string, options?: CallOptions) => Promise<void>;
  status: (name: string, options?: CallOptions) => Promise<RoomStatus>;
  pause: (name: string, options?: CallOptions) => Promise<Room>;
  resume: (name: string, options?: CallOptions) => Promise<Room>;
  post: (name: string, post: RoomPost, options?: CallOptions) => Promise<RoomMessage>;
  history: (name: string, options?: RoomHistoryOptions) => Promise<Page<RoomMessage>>;
  export: (name: string, options?: CallOptions) => Promise<Readable>;
  scene: ({ room, duty, upTo }: { room: string; duty: "speak" | "summarise"; upTo: number; }, options?: CallOptions) => Promise<{ topic: string; personas: string[]; mind: { mood: string; goals: string[]; focus: string; }; board: { key: string; content: string; }[]; summary: string; lines: { seq: number; sender: string; content: string; }[]; }>;
  summarise: (name: string, summary: { summary: string; facts: { content: string; importance: number; seq: number; }[]; }, options?: CallOptions) => Promise<void>;
  connect: (room: string, options?: RoomOptions) => Promise<RoomConnection>;
}
type Schedule = { name: string; tenant: string; cron: string | null; timezone: string; every: number | null; task: { [x: string]: unknown; agent?: string; needs?: string[]; goal?: string; }; overlap: "allow" | "queue" | "skip"; catchUp: "all" | "none" | "one"; next: string[]; lastTaskId: string | null; lastError: string | null; };
type ScheduleRequest = { cron?: string; timezone?: string; every?: string | number; task: TaskRequest; overlap?: "allow" | "queue" | "skip"; catchUp?: "all" | "none" | "one"; tenant?: string; };
type Schema<Parsed = unknown, Raw = unknown> = Record<string, unknown> | StandardSchemaV1<Raw, Parsed>;
type Scope = "admin" | "approve" | "metrics" | "read" | "submit" | "worker";
type ScriptedReply = ((request: ChatRequest) => Reply) | Reply;
type SearchRequest = { query: string; limit?: number; subject?: string; kinds?: ("document" | "fact" | "message" | "observation" | "summary")[]; knowledge?: boolean; refresh?: boolean; tenant?: string; };
type SecretStatus = { state: "reencrypting" | "settled" | "stuck" | "waiting_for_attempts" | "waiting_for_replicas"; message: string; keyId: string; oldKeyIds: string[]; progress: { pass: number; scanned: number; total: number; reencrypted: number; } | null; };
interface SignalResult<Value = unknown> {
  value: Value | null;
  timedOut: boolean;
}
interface StartContext {
  readonly client: Client;
  readonly signal: AbortSignal;
}
interface StatusData {
  room: string;
  topic: string;
  paused: boolean;
  seq: number;
  people: string[];
  people_count: number;
  personas: { agent: string; name: string; description: string; online: boolean; mood: string; goals: string[]; focus: string; }[];
  typing: string[];
  budget: { usd: number | null; tokens: number | null; spent_usd: number; spent_tokens: number; resets_at: string; };
  notice: string | null;
}
type Step = { name: string; kind: "approval" | "ask" | "budget" | "call" | "detach" | "graph" | "map" | "signal" | "sleep" | "step"; state: "abandoned" | "failed" | "partial" | "succeeded" | "timed_out" | "waiting"; attempt: number; output: unknown; error: { [x: string]: unknown; message: string; } | null; startedAt: string; finishedAt: string | null; };
interface StepContext {
  readonly idempotencyKey: string;
}
type SubjectExport = { subject: string; tenant: string; exportedAt: string; tasks: { id: string; state: TaskState; reason: Reason | null; agent: string; mode: "dynamic" | "persistent"; handler: "bid" | "lead" | "on" | "run"; cluster: string | null; routing: string; input: unknown; output: unknown; error: TaskError | null; attempt: number; priority: number; labels: Record<string, string>; subject: string | null; parentId: string | null; step: string | null; rootId: string; tenant: string; traceId: string; usage: { inputTokens: number; outputTokens: number; usd: number; }; createdAt: string; startedAt: string | null; finishedAt: string | null; attempts: Attempt[]; steps: Step[]; approvals: { name: string; summary: string; data?: unknown; }[]; signals: { name: string; value: unknown; }[]; events: { type: string; attempt: number; at: string; data: unknown; }[]; artifacts: { name: string; size: number; contentType: string; createdAt: string; base64: string; }[]; }[]; messages: { id: string; channel: string; seq: number; from: string; data: unknown; createdAt: string; }[]; memories: Memory[]; schedules: { [x: string]: unknown; name: string; }[]; };
interface SubmitOptions {
  idempotencyKey?: string;
  traceparent?: string;
  retryFor?: number;
  tenant?: string;
  signal?: AbortSignal;
}
type Task<Output = unknown> = Omit<{ id: string; state: TaskState; reason: Reason | null; agent: string; mode: "dynamic" | "persistent"; handler: "bid" | "lead" | "on" | "run"; cluster: string | null; routing: string; input: unknown; output: unknown; error: TaskError | null; attempt: number; priority: number; labels: Record<string, string>; subject: string | null; parentId: string | null; step: string | null; rootId: string; tenant: string; traceId: string; usage: { inputTokens: number; outputTokens: number; usd: number; }; createdAt: string; startedAt: string | null; finishedAt: string | null; }, "output"> & { output: Output | null; };
type TaskError = { code: "agent_error" | "budget_exhausted" | "cancelled" | "child_failed" | "deadline" | "invalid_input" | "invalid_output" | "launch_failed" | "model_error" | "no_model" | "out_of_memory" | "step_conflict" | "timeout" | "too_large" | "worker_lost"; message: string; stack?: string; };
type TaskEvent = { id: string; type: "cancelled"; taskId: string; attempt: number; at: string; data: { error: TaskError; }; } | { id: string; type: "failed"; taskId: string; attempt: number; at: string; data: { error: TaskError; }; } | { id: string; type: "log"; taskId: string; attempt: number; at: string; data: { message: string; fields?: Record<string, unknown>; }; } | { id: string; type: "progress"; taskId: string; attempt: number; at: string; data: { fraction: number; note?: string; }; } | { id: string; type: "queued"; taskId: string; attempt: number; at: string; data: Record<string, never>; } | { id: string; type: "reset"; taskId: string; attempt: number; at: string; data: { after: string; }; } | { id: string; type: "retrying"; taskId: string; attempt: number; at: string; data: { error: TaskError; delay: number; }; } | { id: string; type: "started"; taskId: string; attempt: number; at: string; data: { workerId: string; mode: "dynamic" | "persistent"; }; } | { id: string; type: "step"; taskId: string; attempt: number; at: string; data: { name: string; kind: "approval" | "ask" | "budget" | "call" | "detach" | "graph" | "map" | "signal" | "sleep" | "step"; state: "abandoned" | "failed" | "partial" | "succeeded" | "timed_out"; }; } | { id: string; type: "succeeded"; taskId: string; attempt: number; at: string; data: { output: unknown; }; } | { id: string; type: "text"; taskId: string; attempt: number; at: string; data: { text: string; }; } | { id: string; type: "waiting"; taskId: string; attempt: number; at: string; data: { steps?: { name: string; kind: "approval" | "ask" | "budget" | "call" | "detach" | "graph" | "map" | "signal" | "sleep" | "step"; }[]; }; };
declare class TaskFailedError extends Error {
  constructor(task: Task);
  readonly task: Task;
  readonly name: "TaskFailedError";
}
interface TaskFilter {
  state?: TaskState | (TaskState)[];
  agent?: string;
  rootId?: string;
  parentId?: string;
  roots?: boolean;
  labels?: Record<string, string>;
  retryFor?: number;
  tenant?: string;
  signal?: AbortSignal;
}
interface TaskInfo {
  id: string;
  attempt: number;
  agent: string;
  mode: "dynamic" | "persistent";
  handler: "bid" | "lead" | "on" | "run";
  tenant: string;
  labels: Record<string, string>;
  rootId: string;
  parentId: string | null;
  traceId: string;
  thread?: string;
  subject?: string;
}
type TaskRequest = { agent?: string; needs?: string[]; goal?: string; input?: unknown; tenant?: string; labels?: Record<string, string>; priority?: number; timeout?: string | number; deadline?: string | number; retry?: { attempts?: number; backoff?: string | number; }; delay?: string | number; thread?: string; subject?: string; limit?: { key: string; max: number; per?: string | number; }; budget?: { usd?: number; tokens?: number; onExhausted?: "fail" | "pause"; depth?: number; tasks?: number; }; allocation?: "auction"; cluster?: string; webhook?: string; };
type TaskState = "cancelled" | "failed" | "queued" | "running" | "succeeded" | "waiting";
interface Team {
  channel: string | null;
  members: { name: string; covers: string[]; }[];
  missing: string[];
}
type TenantBudget = { usd: number | null; tokens: number | null; onExhausted: "fail" | "pause"; spent: { inputTokens: number; outputTokens: number; usd: number; }; reserved: { usd: number; tokens: number; }; tenant: string; period: "day" | "month"; resetsAt: string; };
type TenantBudgetRequest = { tenant?: string; usd?: number; tokens?: number; onExhausted?: "fail" | "pause"; };
interface Tender<Input = unknown> {
  needs: string[];
  input: Input;
  tenant: string;
  labels: Record<string, string>;
  priority: number;
}
type Timeline = { now: string; traceUrl: string | null; cursor: string; more: boolean; tasks: { id: string; parentId: string | null; agent: string; state: TaskState; step: string | null; index: number | null; node?: string; after?: string[]; usage?: { inputTokens: number; outputTokens: number; usd: number; }; moves: { type: "cancelled" | "failed" | "queued" | "retrying" | "started" | "succeeded" | "waiting"; at: string; }[]; steps: { kind: "approval" | "ask" | "budget" | "call" | "detach" | "graph" | "map" | "signal" | "sleep" | "step"; name: string; state: "abandoned" | "failed" | "partial" | "succeeded" | "timed_out" | "waiting"; startedAt: string; attempt: number; finishedAt: string | null; call?: { inputTokens: number; outputTokens: number; usd: number; model: string; }; }[]; }[]; };
type Tool = AgentTool | FunctionTool<never> | McpTool;
interface ToolContext {
  readonly signal: AbortSignal;
  readonly idempotencyKey: string;
}
type TreeNode = { error: TaskError | null; id: string; createdAt: string; agent: string; subject: string | null; tenant: string; step: string | null; state: TaskState; priority: number; mode: "dynamic" | "persistent"; startedAt: string | null; cluster: string | null; attempt: number; labels: Record<string, string>; rootId: string; parentId: string | null; traceId: string; reason: Reason | null; handler: "bid" | "lead" | "on" | "run"; routing: string; usage: { inputTokens: number; outputTokens: number; usd: number; }; finishedAt: string | null; };
interface Trial<Output> {
  state: "cancelled" | "failed" | "succeeded";
  output: Output | null;
  error: TaskError | null;
  attempts: number;
  events: ({ type: "log"; message: string; fields?: object; } | { type: "progress"; fraction: number; note?: string; } | { type: "text"; text: string; })[];
  logs: string[];
  text: string;
  steps: Record<string, unknown>;
  children: { idempotencyKey?: string; agent?: string; needs?: string[]; goal?: string; input?: unknown; tenant?: string; labels?: Record<string, string>; priority?: number; timeout?: number; deadline?: number; retry?: { attempts?: number; backoff?: number; }; delay?: number; thread?: string; subject?: string; limit?: { key: string; max: number; per?: number; }; budget?: { usd?: number; tokens?: number; onExhausted?: "fail" | "pause"; depth?: number; tasks?: number; }; allocation?: "auction"; cluster?: string; webhook?: string; }[];
  requests: ChatRequest[];
  published: Pick<ChannelMessage, "channel" | "data">[];
  board: Record<string, unknown>;
  artifacts: Record<string, Buffer<ArrayBufferLike>>;
  memories: Memory[];
}
interface TrialOptions {
  client?: Client;
  board?: Record<string, unknown>;
  claimed?: string[];
  peers?: (Pick<Peer, "name"> & Partial<Peer>)[];
  signals?: Record<string, unknown>;
  approvals?: Record<string, Decision>;
  answers?: Record<string, Answer<unknown>[]>;
  children?: Record<string, (input: never) => unknown>;
  thread?: string;
  subject?: string;
  memories?: (string | MemoryRequest | Memory)[];
  input?: unknown;
  message?: (Pick<Delivered, "channel"> & Partial<Delivered>);
  replies?: ScriptedReply[];
  inputs?: Record<string, unknown>;
  tenant?: string;
  labels?: Record<string, string>;
  timeout?: string | number;
  attempts?: number;
  signal?: AbortSignal;
}
type UsageLine = { inputTokens: number; outputTokens: number; usd: number; day?: string; tenant?: string; agent?: string; model?: string; calls: number; };
interface UsageOptions {
  retryFor?: number;
  tenant?: string;
  groupBy?: ("agent" | "day" | "model" | "tenant")[];
  from?: string;
  to?: string;
  agent?: string;
  model?: string;
  signal?: AbortSignal;
  limit?: number;
  cursor?: string;
}
interface VoteResult {
  outcome: "decided" | "no_quorum" | "split";
  decision: string | null;
  tally: Record<string, number>;
  ballots: Ballot[];
  dissent: Ballot[];
  spoilt: string[];
}
type Webhook = { name: string; tenant: string; url: string; events: ("agent.offline" | "agent.online" | "approval.requested" | "budget.exhausted" | "task.cancelled" | "task.failed" | "task.succeeded")[]; secret?: string; disabled: boolean; };
type WebhookDelivery = Omit<{ id: string; webhook: string | null; type: "agent.offline" | "agent.online" | "approval.requested" | "budget.exhausted" | "task.cancelled" | "task.failed" | "task.succeeded"; taskId: string | null; rootId: string | null; state: "delivered" | "failed" | "pending"; tries: number; status: number | null; error: string | null; createdAt: string; triedAt: string | null; nextTryAt: string | null; body?: unknown; }, "body"> & { body?: WebhookEvent | null; };
type WebhookEvent = { type: "agent.offline"; timestamp: string; tenant: string; data: { name: string; }; } | { type: "agent.online"; timestamp: string; tenant: string; data: { name: string; }; } | { type: "approval.requested"; timestamp: string; tenant: string; data: Approval & Abridged; } | { type: "budget.exhausted"; timestamp: string; tenant: string; data: ExhaustedBudget; } | { type: "task.cancelled"; timestamp: string; tenant: string; data: EndedTask; } | { type: "task.failed"; timestamp: string; tenant: string; data: EndedTask; } | { type: "task.succeeded"; timestamp: string; tenant: string; data: EndedTask; };
type WebhookRequest = { url: string; events?: ("agent.offline" | "agent.online" | "approval.requested" | "budget.exhausted" | "task.cancelled" | "task.failed" | "task.succeeded")[]; secret?: string; tenant?: string; };
interface Webhooks {
  put: (name: string, webhook: WebhookRequest, options?: CallOptions) => Promise<Required<Webhook>>;
  get: (name: string, options?: CallOptions) => Promise<Required<Webhook>>;
  list: (options?: PageOptions) => Promise<Page<Webhook>>;
  delete: (name: string, options?: CallOptions) => Promise<void>;
  taskSecret: (options?: CallOptions) => Promise<string>;
  putTaskSecret: (secret: string, options?: CallOptions) => Promise<void>;
  deliveries: (filter?: DeliveryFilter) => Promise<Page<WebhookDelivery>>;
  delivery: (id: string, options?: CallOptions) => Promise<WebhookDelivery>;
  resend: (id: string, options?: CallOptions) => Promise<WebhookDelivery>;
}
interface WelcomeData {
  user_id: string;
  username: string;
  history: MessageData[];
  cursor: number;
  status: StatusData;
}
type Worker = { id: string; name: string; pid: number; cluster: string | null; status: "disconnected" | "draining" | "lost" | "online" | "stopped"; slots: number; running: number; agents: { health: "healthy" | "restarting" | "starting" | "unhealthy" | "unsandboxed"; detail: string | null; restarts: number; name: string; version: number; mode: "dynamic" | "persistent"; isolation: "namespaces" | "none" | "pod" | "process"; slots: number; overflow: number; running: number; }[]; startedAt: string; seenAt: string; };
interface WorkerOptions {
  agents: AgentDefinition<unknown, unknown>[];
  url?: string;
  key?: string;
  cluster?: string;
}
interface WriteOptions {
  ifVersion?: number | null;
  retryFor?: number;
  tenant?: string;
  signal?: AbortSignal;
  idempotencyKey?: string;
  traceparent?: string;
}
declare const createClient: (options?: ClientOptions) => Client;
declare const createWorker: (options: WorkerOptions) => Promise<InProcessWorker>;
declare const defineAgent: <Input = unknown, Output = unknown>(definition: AgentDefinition<Input, Output>) => AgentDefinition<Input, Output>;
declare const defineTool: <Input>(tool: FunctionTool<Input> & { input: Schema<Input>; }) => FunctionTool<Input>;
declare const formTeam: (ctx: Context, name: string, invitation: Invitation) => Promise<Team>;
declare const tryAgent: <Input, Output>(definition: AgentDefinition<Input, Output>, options?: TrialOptions) => Promise<Trial<Output>>;
declare const vote: (ctx: Pick<Context, "ask">, name: string, motion: Motion) => Promise<VoteResult>;
export {};
