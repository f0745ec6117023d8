import { MAX_JSON_DEPTH } from '#util/json';
import { MAX_MESSAGE_CHARS } from '#util/text';

const KIB = 1024;
const MIB = 1024 * KIB;
const DAY = 86_400_000;

/** Every limit on a size, a depth or a count. docs/api.md lists them for users. */
export const LIMITS = {
  /** A request body, a task's output, and all the text that one attempt emits. */
  payloadBytes: 4 * MIB,
  jsonDepth: MAX_JSON_DEPTH,
  /** A YAML file of agents or settings, one of tasks or schedules, and what the aliases of either stand for. */
  yamlBytes: MIB,
  yamlDataBytes: 4 * MIB,
  yamlAliasBytes: 16 * MIB,
  /** An agent's JSON Schema: its size, and the time to compile it and to check one value. */
  schemaBytes: 256 * KIB,
  schemaCompileMs: 2000,
  schemaCheckMs: 500,
  batchTasks: 1000,
  /** Submitted to one supervisor, and not yet committed. */
  unstoredTasks: 10_000,
  pageItems: 1000,
  /** A page ends early once its payloads pass this. */
  pageBytes: 16 * MIB,
  /** One answer of a task's logs, and how many events one answer of its timeline covers. */
  logPageItems: 2000,
  timelineEvents: 50_000,
  labels: 32,
  waitSeconds: 300,
  retryAttempts: 1000,
  /** A timer cannot be set further ahead than 24.8 days. */
  timeoutMs: 24 * DAY,
  durationMs: 366 * DAY,
  /** A log line, an error message or a stack; longer ones are cut. */
  messageChars: MAX_MESSAGE_CHARS,
  /** The errors behind an error, in `cause` and `errors`: how many, how deep, one's message, and all together. */
  causes: 100,
  causeDepth: 10,
  causeChars: 2000,
  causesChars: 64 * KIB,
  logsPerAttempt: 10_000,
  /** Of a step, a signal, a node, an artifact, a thread or a limit's key. */
  nameChars: 200,
  /** For one task: how many steps, and the size of their results together. */
  steps: 50_000,
  stepBytes: 64 * MIB,
  /** The requests of one `map`, and the results that one step holds. A map with more is paged. */
  mapTasks: 50_000,
  mapBytes: 16 * MIB,
  /** The results of one task's paged maps together. Each attempt holds them all. */
  pagedMapBytes: 256 * MIB,
  /** Signals that one task has been sent and does not wait for yet. */
  earlySignals: 1000,
  gateSize: 100_000,
  depth: 1000,
  artifactBytes: 100 * MIB,
  /** The images and PDFs of one request to a provider, which as base64 stay under Anthropic's 32 MB. */
  mediaBytes: 20 * MIB,
  mediaParts: 1000,
  /** A message on a channel, and a value on the board. */
  channelMessageBytes: 256 * KIB,
  /** A line in a room, and a room's topic. */
  chatChars: 8000,
  usernameChars: 80,
  roomPersonas: 20,
  roomTriggers: 100,
  /** The board keys that a persona is shown, and the patterns by which its room lists them. */
  roomBoardKeys: 50,
  /** From one person's sockets. More are not refused, and wait their turn. */
  roomFramesPerSecond: 20,
  /** A socket that leaves more than this unread is dropped. */
  roomUnreadBytes: 2 * MIB,
  urlChars: 2048,
  /** For one tenant. */
  keys: 100_000,
  rooms: 10_000,
  schedules: 10_000,
  webhooks: 100,
  credentials: 10_000,
  /** A credential's value, and how many different values one attempt may read. */
  credentialChars: 8 * KIB,
  credentialsPerAttempt: 100,
  /** The live keys that one subject's key has made. */
  keysMadeBySubject: 1000,
  /** An output or an approval's data, once encrypted. A larger one is left out of a webhook's body. */
  webhookPayloadBytes: 64 * KIB,
  webhookTimeoutMs: 15_000,
  /** A persona's mood, its focus, and each of its goals. */
  mindChars: 200,
  mindGoals: 10,
  /** Of a user's patterns to redact: how many, the instructions that one compiles to, and the length of a match. */
  patterns: 50,
  patternSize: 500,
  patternMatchChars: 512,
  slots: 10_000,
  /** The names in one list of a key or of `allow`. */
  allowed: 1000,
  /** The highest `rate` of a key, and that of the keys in variables. */
  requestsPerSecond: 100_000,
  /** Requests, streams and sockets that one key has open on one supervisor. */
  openPerKey: 10_000,
  connections: 50_000,
  /** Different wrong keys from one address. */
  wrongKeysPerMinute: 20,
  /** How long a client may take to send its headers, and its whole request. */
  headersMs: 10_000,
  requestMs: 300_000,
  /** How long a stream waits for a client that has stopped reading. */
  stalledStreamMs: 60_000,
  /** The agents that one worker offers, and the attempts that it runs. */
  workerAgents: 2000,
  workerAttempts: 100_000,
  socketMessageBytes: 64 * MIB,
  /** A request with an SDK's messages or outcome. It fits a map's requests as JSON text within JSON. */
  reportsBytes: 36 * MIB,
} as const;
