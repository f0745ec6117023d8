import type { IncomingMessage } from 'node:http';
import { Injectable } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { FastifyAdapter } from '@nestjs/platform-fastify';
import { type Allow, attemptKey, type AttemptRef, callableBy, DEFAULT_KEY_RATE, Refusal } from '#protocol';
import { NO_ATTEMPT, PLACEHOLDER_KEY } from '#protocol/gateway';
import { Config } from '../../config/index.js';
import {
  assertKnownHost,
  assertKnownOrigin,
  Batcher,
  batchStatement,
  Database,
  isGatewayPath,
  isSameOrigin,
  TokenBuckets,
} from '../../platform/index.js';
import { attemptHasEnded, type Caller, hasScope } from './caller.js';
import { KeyGuessLimiter } from './key-guess-limiter.js';
import { hashKey, KeyStore, type LiveKey } from './key-store.js';
import { SignOutStore } from './sign-out-store.js';
import { type BrowserToken, POD_MARK, TokenSigner } from './token-signer.js';

export const COOKIE = 'godmode_session';

interface RunningAttempt {
  tenant: string;
  allow: Allow | null;
}

const RUNNING_ATTEMPTS = batchStatement<AttemptRef>(
  'running attempts',
  { id: ['uuid', ({ taskId }) => taskId], attempt: ['int', ({ attempt }) => attempt] },
  (given) => `
    SELECT n, tenant, (SELECT allow FROM godmode.agents WHERE name = task.agent)
    FROM ${given} JOIN godmode.tasks task USING (id, attempt) WHERE worker_id IS NOT NULL`,
);

const unknownKey = () => new Refusal('unauthorized', 'This key is not known here, or has expired.');

function callerOf(key: LiveKey): Caller {
  const { id, hash, expiresAt, name, scopes, tenant, rate, agents, task, room, subject, sponsor } = key;
  const isFollower = (subject !== null || scopes.includes('follow')) && !hasScope(key, 'read');
  return {
    name,
    scopes,
    tenant,
    rate,
    key: { id, hash, expiresAt },
    agents: agents ?? undefined,
    task: task ?? undefined,
    room: room ?? undefined,
    subject: subject ?? undefined,
    follower: isFollower || undefined,
    sponsor,
  };
}

/** The same for every request of one key, or of one attempt. */
export const credentialOf = ({ attempt, key }: Caller) => (attempt ? attemptKey(attempt) : (key?.hash ?? ''));

function tokenIn({ url = '' }: IncomingMessage): string | null {
  const start = url.indexOf('?');
  return start === -1 ? null : new URLSearchParams(url.slice(start)).get('token');
}

/** Turns a request's credential into a caller, or refuses it. */
@Injectable()
export class Authenticator {
  private readonly rates = new TokenBuckets();
  // Never cached, so that a token dies with its attempt.
  private readonly running = new Batcher((attempts: AttemptRef[]) =>
    this.database.runBatch<AttemptRef, RunningAttempt>(RUNNING_ATTEMPTS, attempts),
  );

  constructor(
    private readonly keys: KeyStore,
    private readonly tokens: TokenSigner,
    private readonly signOuts: SignOutStore,
    private readonly guessLimiter: KeyGuessLimiter,
    private readonly database: Database,
    private readonly config: Config,
    private readonly host: HttpAdapterHost<FastifyAdapter>,
  ) {}

  async byRequest(request: IncomingMessage): Promise<Caller> {
    const onlyReads = request.method === 'GET' || request.method === 'HEAD';
    return this.withinRate(await this.identify(request, onlyReads));
  }

  /** A browser lets any page open a socket to anywhere, with the cookie, and read the answers. */
  async bySocket(request: IncomingMessage): Promise<Caller> {
    const { settings } = this.config;
    assertKnownHost(request, settings);
    assertKnownOrigin(request, settings);
    return this.withinRate(await this.identify(request, false));
  }

  /** Undefined for a wrong key. */
  findKey(request: IncomingMessage, key: string): Promise<LiveKey | undefined> {
    const hash = hashKey(key);
    return this.guessLimiter.check(request, hash, () => this.keys.findByHash(hash));
  }

  /** Undefined once the token has been signed out, or its key has ended. */
  async keyBehind({ id, keyHash }: BrowserToken): Promise<LiveKey | undefined> {
    return (await this.signOuts.has(id)) ? undefined : this.keys.findByHash(keyHash);
  }

  async isLive({ attempt, key, session }: Caller): Promise<boolean> {
    if (session && (session.expiresAt <= new Date() || (await this.signOuts.has(session.id)))) return false;
    return Boolean(await (attempt ? this.running.add(attempt) : this.keys.findByHash(key?.hash ?? '')));
  }

  private identify(request: IncomingMessage, isReadOnly: boolean): Promise<Caller> {
    const { authorization, cookie = '', 'x-api-key': apiKey } = request.headers;
    // Anthropic's clients send their key so.
    const inHeader = isGatewayPath(request.url) && typeof apiKey === 'string' ? apiKey : undefined;
    const bearer = /^Bearer +(\S+)$/i.exec(authorization ?? '')?.[1] ?? inHeader;
    if (bearer) return this.byBearer(request, bearer);
    const token = tokenIn(request);
    if (token) return this.byQueryToken(request, token);

    const cookies = authorization ? {} : this.host.httpAdapter.getInstance().parseCookie(cookie);
    const session = cookies[COOKIE];
    if (!session) throw new Refusal('unauthorized', 'Send a key, as "Authorization: Bearer KEY".');
    if (!isReadOnly && !isSameOrigin(request)) {
      throw new Refusal('forbidden', 'The cookie serves only the pages of this supervisor. Send a key.');
    }
    return this.byCookie(session);
  }

  private async byBearer(request: IncomingMessage, credential: string): Promise<Caller> {
    if (credential === PLACEHOLDER_KEY) throw new Refusal('unauthorized', NO_ATTEMPT);
    const [token = '', pod] = credential.split(POD_MARK);
    const attempt = this.tokens.readAttempt(token);
    if (attempt) return { ...(await this.byAttempt(attempt)), pod };
    const key = await this.findKey(request, credential);
    if (!key) throw unknownKey();
    return callerOf(key);
  }

  /** A URL ends up in logs and histories, so it may hold only a key that is bound to a task or a room. */
  private async byQueryToken(request: IncomingMessage, token: string): Promise<Caller> {
    const key = await this.findKey(request, token);
    if (key && (key.task ?? key.room)) return callerOf(key);
    throw new Refusal('unauthorized', '`token` must be a live key that is bound to a task or a room.');
  }

  private async byCookie(cookie: string): Promise<Caller> {
    const session = this.tokens.readBrowser('cookie', cookie);
    const key = session && (await this.keyBehind(session));
    if (!key) throw new Refusal('unauthorized', 'This sign-in has ended. Sign in again at /sign-in.');
    return { ...callerOf(key), session };
  }

  private async byAttempt(attempt: AttemptRef): Promise<Caller> {
    const task = await this.running.add(attempt);
    if (!task) throw attemptHasEnded();
    const allow = task.allow ?? undefined;
    return {
      name: `task ${attempt.taskId}`,
      scopes: ['submit', 'read'],
      tenant: task.tenant,
      rate: DEFAULT_KEY_RATE,
      attempt,
      allow,
      agents: callableBy(allow),
    };
  }

  private withinRate(caller: Caller): Caller {
    this.countRequest(credentialOf(caller), caller.rate);
    if (caller.sponsor) this.countRequest(caller.sponsor.hash, caller.sponsor.rate);
    return caller;
  }

  private countRequest(credential: string, rate: number): void {
    if (this.rates.take(credential, { perSecond: rate, burst: rate })) return;
    throw new Refusal(
      'rate_limited',
      `This key may make ${rate} requests a second. Slow down, or use batches.`,
    );
  }
}
