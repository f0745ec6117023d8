import { resolve } from 'node:path';
import { z } from 'zod';
import { DEFAULT_HOST, DEFAULT_PORT, describeIssues, duration, SetupError } from '#protocol';
import { issuesOf } from '#validation/parse';
import { destinationsSchema } from './destinations.js';
import { JOB_VARIABLES, type JobSettings, jobSettingsOf, type PoolSettings } from './jobs.js';
import { TLS_VARIABLES, type TlsFiles, tlsFilesOf } from './tls.js';

export type { JobSettings, PoolSettings } from './jobs.js';
export { readTrust, type TlsFiles, type Trust, type Trusts } from './tls.js';

const secretSchema = z.string().min(32, 'must be at least 32 characters; try `openssl rand -hex 32`');
const KEY_CHARACTERS = /^[!-~]+$/;
const keySchema = secretSchema.regex(KEY_CHARACTERS, 'must be ASCII with no spaces');

function urlSchema(protocol: RegExp, example: string) {
  return z.url({ protocol, error: `must be a URL such as ${example}` });
}

const originSchema = urlSchema(/^https?$/, 'https://app.example.com').transform((url) => new URL(url).origin);

/** Separated by commas or spaces. */
function listOf(item: z.ZodType<string, string>) {
  return z
    .string()
    .transform((text) => text.split(/[,\s]+/).filter(Boolean))
    .pipe(z.array(item));
}

/** Every variable that God Mode reads. docs/settings.md is checked against this. */
export const variablesSchema = z.object({
  GODMODE_HOST: z.string().default(DEFAULT_HOST),
  GODMODE_PORT: z.coerce.number('must be a port number').int().min(0).max(65535).default(DEFAULT_PORT),
  GODMODE_HOSTS: listOf(z.hostname('must be host names with no port, such as agents.example.com')).optional(),
  GODMODE_CORS_ORIGINS: listOf(originSchema).optional(),
  GODMODE_TRUST_PROXY: z.coerce.number('must be the number of proxies in front').int().min(0).default(0),
  GODMODE_DATA: z.string().default('.godmode'),
  ...TLS_VARIABLES,
  GODMODE_DATABASE_URL: urlSchema(/^postgres(ql)?$/, 'postgres://user:password@host:5432/name').optional(),
  GODMODE_REDIS_URL: urlSchema(/^rediss?$/, 'redis://host:6379').optional(),
  GODMODE_ADMIN_KEY: keySchema.optional(),
  GODMODE_WORKER_KEY: keySchema.optional(),
  GODMODE_METRICS_KEY: keySchema.optional(),
  GODMODE_SECRET: secretSchema.optional(),
  GODMODE_OLD_SECRETS: z
    .string()
    .transform((list) => list.split(',').map((secret) => secret.trim()))
    .transform((secrets) => secrets.filter(Boolean))
    .pipe(z.array(secretSchema))
    .default([]),
  GODMODE_URL: urlSchema(/^https?$/, 'http://127.0.0.1:4700').optional(),
  GODMODE_KEY: z.string().regex(KEY_CHARACTERS, 'must be ASCII with no spaces').optional(),
  GODMODE_CONFIG: z.string().optional(),
  GODMODE_MODEL: z.string().optional(),
  GODMODE_PGVECTOR: z.stringbool('must be true or false').default(false),
  GODMODE_LEASE: duration(1000, 3_600_000).default(10_000),
  GODMODE_DRAIN: duration(0, 86_400_000).default(25_000),
  GODMODE_SANDBOX: z.enum(['auto', 'required', 'off']).default('auto'),
  GODMODE_SANDBOX_PATHS: z
    .string()
    .regex(/^\/[^:]+(:\/[^:]+)*$/, 'must be absolute paths with ":" between them')
    .optional(),
  GODMODE_PYTHON: z.string().optional(),
  GODMODE_BACKLOG: z.coerce.number('must be a number of tasks').int().min(1).default(1_000_000),
  ...JOB_VARIABLES,
  GODMODE_PUBLISH_RATE: z.coerce.number('must be a number of messages').int().min(1).default(500),
  GODMODE_WEBHOOK_ALLOW: destinationsSchema,
  GODMODE_TRACE_URL: urlSchema(/^https?$/, 'http://127.0.0.1:16686/trace/{traceId}')
    .refine((url) => url.includes('{traceId}'), 'must hold {traceId}')
    .optional(),
  GODMODE_DISCORD_TOKEN: z
    .string()
    .trim()
    .regex(/^[ -~]+$/, 'must be ASCII')
    .optional(),
  GODMODE_DISCORD_API: urlSchema(/^https?$/, 'https://discord.com/api').optional(),
  GODMODE_LOG_LEVEL: z.enum(['debug', 'info', 'warn', 'error', 'silent']).default('info'),
});

type Variables = Record<string, string | undefined>;

export interface Settings {
  host: string;
  port: number;
  /** The names by which this supervisor may be addressed. */
  hosts?: string[];
  corsOrigins: string[];
  /** How many proxies stand before this supervisor. */
  proxies: number;
  dataDir: string;
  /** Whether GODMODE_DATA was set to nothing, so that `dataDir` is the default. */
  isDataDirEmpty: boolean;
  /** Set when the supervisor speaks HTTPS. */
  tls?: TlsFiles;
  /** The certificate authorities that Node trusts besides the public ones. */
  caFile?: string;
  databaseUrl?: string;
  redisUrl?: string;
  adminKey?: string;
  workerKey?: string;
  metricsKey?: string;
  secret?: string;
  oldSecrets: string[];
  /** Unset: `godmode.yaml`, if there is one. */
  configFile?: string;
  model?: string;
  pgvector: boolean;
  /** Reads a variable that the configuration names, such as a provider's key. */
  variable(name: string): string | undefined;
  url?: string;
  key?: string;
  leaseMs: number;
  drainMs: number;
  sandbox: 'auto' | 'required' | 'off';
  /** What every sandbox may read, besides the system's own files. */
  sandboxPaths: string[];
  /** The interpreter of Python agents. Unset: that of the nearest `.venv`, or else `python3`. */
  python?: string;
  backlogLimit: number;
  publishRate: number;
  /** What webhooks may reach besides public addresses. */
  webhookAllow: string[];
  /** Set when this supervisor runs attempts as Kubernetes Jobs. */
  jobs?: JobSettings;
  pool: PoolSettings;
  discord: { token?: string; api?: string };
  logLevel: string;
  /** Whether the standard variables name somewhere to send spans. */
  tracing: boolean;
  /** Where people see a trace, with `{traceId}` in place of its id. */
  traceUrl?: string;
  /** The environment as agents may see it: without God Mode's own keys and database addresses. */
  agentEnv: Variables;
  /** Those of its variables that hold a provider's key under a name that is not the usual one. */
  providerKeys: string[];
}

const PRIVATE_VARIABLE =
  /^GODMODE_((ADMIN_|WORKER_|METRICS_)?KEY|SECRET|OLD_SECRETS|DATABASE_URL|REDIS_URL|DISCORD_TOKEN)$/;

function wantsTracing(env: Variables): boolean {
  if (env.OTEL_SDK_DISABLED === 'true' || env.OTEL_TRACES_EXPORTER === 'none') return false;
  return ['OTEL_EXPORTER_OTLP_ENDPOINT', 'OTEL_EXPORTER_OTLP_TRACES_ENDPOINT', 'OTEL_TRACES_EXPORTER'].some(
    (name) => env[name],
  );
}

export function readSettings(env: Variables = process.env): Settings {
  const entries = Object.entries(env);
  // Compose files and charts often set a variable to nothing to mean "unset".
  const result = variablesSchema.safeParse(Object.fromEntries(entries.filter(([, value]) => value)));
  if (!result.success) throw new SetupError(describeIssues(issuesOf(result.error)));
  const variables = result.data;

  return {
    host: variables.GODMODE_HOST,
    port: variables.GODMODE_PORT,
    hosts: variables.GODMODE_HOSTS?.map((name) => name.toLowerCase()),
    corsOrigins: variables.GODMODE_CORS_ORIGINS ?? [],
    proxies: variables.GODMODE_TRUST_PROXY,
    dataDir: resolve(variables.GODMODE_DATA),
    isDataDirEmpty: env.GODMODE_DATA === '',
    tls: tlsFilesOf(variables),
    caFile: env.NODE_EXTRA_CA_CERTS || undefined,
    databaseUrl: variables.GODMODE_DATABASE_URL,
    redisUrl: variables.GODMODE_REDIS_URL,
    adminKey: variables.GODMODE_ADMIN_KEY,
    workerKey: variables.GODMODE_WORKER_KEY,
    metricsKey: variables.GODMODE_METRICS_KEY,
    configFile: variables.GODMODE_CONFIG,
    model: variables.GODMODE_MODEL,
    pgvector: variables.GODMODE_PGVECTOR,
    variable: (name) => env[name] || undefined,
    secret: variables.GODMODE_SECRET,
    oldSecrets: variables.GODMODE_OLD_SECRETS,
    url: variables.GODMODE_URL,
    key: variables.GODMODE_KEY,
    leaseMs: variables.GODMODE_LEASE,
    drainMs: variables.GODMODE_DRAIN,
    sandbox: variables.GODMODE_SANDBOX,
    sandboxPaths: variables.GODMODE_SANDBOX_PATHS?.split(':').map((path) => resolve(path)) ?? [],
    python: variables.GODMODE_PYTHON,
    backlogLimit: variables.GODMODE_BACKLOG,
    jobs: jobSettingsOf(variables, env),
    pool: {
      name: variables.GODMODE_POOL,
      image: variables.GODMODE_IMAGE,
      secret: variables.GODMODE_JOB_SECRET,
    },
    publishRate: variables.GODMODE_PUBLISH_RATE,
    webhookAllow: variables.GODMODE_WEBHOOK_ALLOW,
    discord: { token: variables.GODMODE_DISCORD_TOKEN, api: variables.GODMODE_DISCORD_API },
    logLevel: variables.GODMODE_LOG_LEVEL,
    tracing: wantsTracing(env),
    traceUrl: variables.GODMODE_TRACE_URL,
    providerKeys: [],
    agentEnv: Object.fromEntries(entries.filter(([name]) => !PRIVATE_VARIABLE.test(name))),
  };
}

/** A connection URL that is safe to print. */
export function withoutPassword(url: string): string {
  const { protocol, host, pathname } = new URL(url);
  return `${protocol}//${host}${pathname}`;
}
