import {
  createCipheriv,
  createDecipheriv,
  createHmac,
  createSecretKey,
  hkdfSync,
  type KeyObject,
  randomFillSync,
} from 'node:crypto';

// A sealed payload is: format (1 byte), key id (4), nonce (12), ciphertext, tag (16).
const FORMAT = 1;
const KEY_ID_BYTES = 4;
const PREFIX_BYTES = 1 + KEY_ID_BYTES;
const NONCE_BYTES = 12;
const HEADER_BYTES = PREFIX_BYTES + NONCE_BYTES;
const TAG_BYTES = 16;
const NONCES_PER_FILL = 512;

/** Everything that is derived from `GODMODE_SECRET`: payload encryption, and signatures. */
export class Codec {
  /** Names the secret without revealing it. */
  readonly keyId: string;
  private readonly prefix: Buffer;
  private readonly payloadKey: KeyObject;
  private readonly signingKey: KeyObject;
  private nonces = Buffer.alloc(0);

  constructor(secret: string) {
    const derive = (purpose: string, bytes: number) =>
      Buffer.from(hkdfSync('sha256', secret, 'godmode', purpose, bytes));
    const keyId = derive('key id', KEY_ID_BYTES);
    this.keyId = keyId.toString('hex');
    this.prefix = Buffer.concat([Buffer.of(FORMAT), keyId]);
    this.payloadKey = createSecretKey(derive('payloads', 32));
    this.signingKey = createSecretKey(derive('signatures', 32));
  }

  /** Encrypts JSON text. It opens only with the same `owner`, so it cannot be moved to another task's row. */
  seal(json: string, owner: string): Buffer {
    return this.sealBytes(Buffer.from(json), owner);
  }

  open(sealed: Buffer, owner: string): string {
    return this.openBytes(sealed, owner).toString();
  }

  sealBytes(bytes: Buffer, owner: string): Buffer {
    const nonce = this.nextNonce();
    const cipher = createCipheriv('aes-256-gcm', this.payloadKey, nonce).setAAD(Buffer.from(owner));
    const body = cipher.update(bytes);
    return Buffer.concat([this.prefix, nonce, body, cipher.final(), cipher.getAuthTag()]);
  }

  openBytes(sealed: Buffer, owner: string): Buffer {
    if (!sealed.subarray(0, PREFIX_BYTES).equals(this.prefix)) {
      throw new Error('A payload was encrypted with another GODMODE_SECRET');
    }
    const nonce = sealed.subarray(PREFIX_BYTES, HEADER_BYTES);
    const decipher = createDecipheriv('aes-256-gcm', this.payloadKey, nonce);
    decipher.setAAD(Buffer.from(owner)).setAuthTag(sealed.subarray(-TAG_BYTES));
    const bytes = decipher.update(sealed.subarray(HEADER_BYTES, -TAG_BYTES));
    decipher.final();
    return bytes;
  }

  /** A signature that holds for one purpose only. */
  sign(purpose: string, text: string): string {
    return createHmac('sha256', this.signingKey).update(`${purpose}\0${text}`).digest('base64url');
  }

  // Asking the system for twelve bytes costs as much as encrypting a small payload, so ask in bulk.
  private nextNonce(): Buffer {
    if (this.nonces.length === 0) this.nonces = randomFillSync(Buffer.alloc(NONCE_BYTES * NONCES_PER_FILL));
    const nonce = this.nonces.subarray(0, NONCE_BYTES);
    this.nonces = this.nonces.subarray(NONCE_BYTES);
    return nonce;
  }
}
