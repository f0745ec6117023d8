import {
  createCipheriv,
  createDecipheriv,
  createHmac,
  createSecretKey,
  hkdfSync,
  type KeyObject,
  randomBytes,
} from 'node:crypto';
import { fewRandomBytes } from './random.js';

// An encrypted payload is: format (1 byte), key id (4), nonce (12), ciphertext, tag (16).
const FORMAT = 1;
const KEY_ID_BYTES = 4;
export const PREFIX_BYTES = 1 + KEY_ID_BYTES;
const NONCE_BYTES = 12;
const HEADER_BYTES = PREFIX_BYTES + NONCE_BYTES;
const TAG_BYTES = 16;
const KEY_BYTES = 32;

export const HASH_KEY_OWNER = 'hash key';

/** What is derived from one secret. */
interface Keys {
  id: string;
  prefix: Buffer;
  payloads: KeyObject;
  tokens: KeyObject;
}

function keysOf(secret: string): Keys {
  const derive = (purpose: string, bytes: number) =>
    Buffer.from(hkdfSync('sha256', secret, 'godmode', purpose, bytes));
  const id = derive('key id', KEY_ID_BYTES);
  return {
    id: id.toString('hex'),
    prefix: Buffer.concat([Buffer.of(FORMAT), id]),
    payloads: createSecretKey(derive('payloads', KEY_BYTES)),
    tokens: createSecretKey(derive('signatures', KEY_BYTES)),
  };
}

const hmac = (key: KeyObject, text: string) => createHmac('sha256', key).update(text).digest('base64url');

/** Everything that depends on `GODMODE_SECRET`: payload encryption, tokens' signatures and keyed hashes. */
export class Codec {
  /** Names `GODMODE_SECRET` without revealing it. */
  readonly keyId: string;
  private readonly accepted: Keys[];
  private encrypting: Keys;
  private hashKey = createSecretKey(randomBytes(KEY_BYTES));

  constructor(secret: string, oldSecrets: string[] = []) {
    this.encrypting = keysOf(secret);
    this.keyId = this.encrypting.id;
    this.accepted = [this.encrypting, ...oldSecrets.map(keysOf)];
  }

  /** Of the secret that encrypts and signs now. It is an old one until every replica has the new one. */
  get encryptingKeyId(): string {
    return this.encrypting.id;
  }

  /** The first bytes of every payload that it encrypts now. */
  get prefix(): Buffer {
    return this.encrypting.prefix;
  }

  accepts(keyId: string): boolean {
    return this.accepted.some(({ id }) => id === keyId);
  }

  encryptWith(keyId: string): void {
    const keys = this.accepted.find(({ id }) => id === keyId);
    if (!keys) throw new RangeError(`No secret has the id ${keyId}`);
    this.encrypting = keys;
  }

  /** Encrypts JSON text. It decrypts only with the same `owner`, so it cannot be moved to another row. */
  encrypt(json: string, owner: string): Buffer {
    return this.encryptBytes(Buffer.from(json), owner);
  }

  decrypt(encrypted: Buffer, owner: string): string {
    return this.decryptBytes(encrypted, owner).toString();
  }

  encryptBytes(bytes: Buffer, owner: string): Buffer {
    const { payloads, prefix } = this.encrypting;
    const nonce = fewRandomBytes(NONCE_BYTES);
    const cipher = createCipheriv('aes-256-gcm', payloads, nonce).setAAD(Buffer.from(owner));
    const body = cipher.update(bytes);
    return Buffer.concat([prefix, nonce, body, cipher.final(), cipher.getAuthTag()]);
  }

  decryptBytes(encrypted: Buffer, owner: string): Buffer {
    const prefix = encrypted.subarray(0, PREFIX_BYTES);
    const keys = this.accepted.find((each) => each.prefix.equals(prefix));
    if (!keys) throw new Error('A payload was encrypted with another GODMODE_SECRET');
    const nonce = encrypted.subarray(PREFIX_BYTES, HEADER_BYTES);
    const decipher = createDecipheriv('aes-256-gcm', keys.payloads, nonce);
    decipher.setAAD(Buffer.from(owner)).setAuthTag(encrypted.subarray(-TAG_BYTES));
    const bytes = decipher.update(encrypted.subarray(HEADER_BYTES, -TAG_BYTES));
    decipher.final();
    return bytes;
  }

  /** A keyed hash that holds for one purpose only. It outlasts a change of secret, so it may be stored. */
  sign(purpose: string, text: string): string {
    return hmac(this.hashKey, `${purpose}\0${text}`);
  }

  /** A signature for a credential. It holds only for as long as its secret is accepted. */
  signToken(body: string): string {
    return hmac(this.encrypting.tokens, body);
  }

  /** Every signature that a genuine token may have. */
  tokenSignatures(body: string): string[] {
    return this.accepted.map(({ tokens }) => hmac(tokens, body));
  }

  /** The key of `sign` is random, and the first supervisor's is stored for all. */
  encryptHashKey(): Buffer {
    return this.encryptBytes(this.hashKey.export(), HASH_KEY_OWNER);
  }

  adoptHashKey(encrypted: Buffer): void {
    this.hashKey = createSecretKey(this.decryptBytes(encrypted, HASH_KEY_OWNER));
  }
}
