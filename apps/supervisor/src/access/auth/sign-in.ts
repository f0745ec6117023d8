import { Injectable } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { Authenticator, COOKIE } from './authenticator.js';
import { hashKey, KeyStore } from './key-store.js';
import type { KeyRow } from './key.entity.js';
import { TokenSigner } from './token-signer.js';

export const SIGN_IN_PATH = '/sign-in';

const DAY_MS = 86_400_000;
const LINK_LIFE_MS = DAY_MS;
const COOKIE_LIFE_MS = 7 * DAY_MS;

function setCookie(reply: FastifyReply, value: string, lifeMs: number): void {
  const { protocol, headers } = reply.request;
  const cookie = reply.server.serializeCookie(COOKIE, value, {
    path: '/',
    httpOnly: true,
    sameSite: 'lax',
    secure: protocol === 'https' || headers['x-forwarded-proto'] === 'https',
    maxAge: lifeMs / 1000,
  });
  reply.header('set-cookie', cookie);
}

/** Trades a key, or a link made from one, for a cookie. */
@Injectable()
export class SignIn {
  constructor(
    private readonly authenticator: Authenticator,
    private readonly keys: KeyStore,
    private readonly tokens: TokenSigner,
  ) {}

  /** A path that signs a browser in for a day. It does not reveal the key. */
  linkFor(key: string): string {
    return `${SIGN_IN_PATH}?link=${this.tokens.forBrowser('link', hashKey(key), LINK_LIFE_MS)}`;
  }

  async withKey(key: string, reply: FastifyReply): Promise<boolean> {
    return this.grant(await this.authenticator.findKey(reply.request.raw, key), reply);
  }

  async withLink(link: string, reply: FastifyReply): Promise<boolean> {
    const keyHash = this.tokens.readBrowser('link', link);
    return this.grant(keyHash ? await this.keys.findByHash(keyHash) : undefined, reply);
  }

  end(reply: FastifyReply): void {
    setCookie(reply, '', 0);
  }

  private grant(key: KeyRow | undefined, reply: FastifyReply): boolean {
    if (key) setCookie(reply, this.tokens.forBrowser('cookie', key.hash, COOKIE_LIFE_MS), COOKIE_LIFE_MS);
    return key !== undefined;
  }
}
