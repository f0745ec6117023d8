import { Injectable } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { hashKey, KeyStore } from './key-store.js';
import { Tokens } from './tokens.js';

export const SIGN_IN_PATH = '/sign-in';
export const COOKIE = 'godmode_session';

const DAY_MS = 86_400_000;
const LINK_LIFE_MS = DAY_MS;
const COOKIE_LIFE_MS = 7 * DAY_MS;

/** Trades a key, or a link made from one, for a cookie. */
@Injectable()
export class SignIn {
  constructor(
    private readonly keys: KeyStore,
    private readonly tokens: Tokens,
  ) {}

  /** A path that signs a browser in for a day. It does not reveal the key. */
  linkFor(key: string): string {
    return `${SIGN_IN_PATH}?link=${this.tokens.forBrowser('link', hashKey(key), LINK_LIFE_MS)}`;
  }

  withKey(key: string, reply: FastifyReply): Promise<boolean> {
    return this.grant(hashKey(key), reply);
  }

  withLink(link: string, reply: FastifyReply): Promise<boolean> {
    return this.grant(this.tokens.readBrowser('link', link), reply);
  }

  private async grant(keyHash: string | undefined, reply: FastifyReply): Promise<boolean> {
    if (!keyHash || !(await this.keys.findByHash(keyHash))) return false;
    const cookie = reply.server.serializeCookie(
      COOKIE,
      this.tokens.forBrowser('cookie', keyHash, COOKIE_LIFE_MS),
      {
        path: '/',
        httpOnly: true,
        sameSite: 'lax',
        secure: reply.request.headers['x-forwarded-proto'] === 'https',
        maxAge: COOKIE_LIFE_MS / 1000,
      },
    );
    reply.header('set-cookie', cookie);
    return true;
  }
}
