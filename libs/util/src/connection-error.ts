import { messageOf } from './text.js';

const UNKNOWN_AUTHORITY = /^UNABLE_TO_(VERIFY_LEAF|GET_ISSUER)|SELF_SIGNED_CERT/;

/** Why a connection failed, with a remedy where OpenSSL's message gives none. */
export function describeConnectionError(error: unknown): string {
  // fetch wraps the error that says why.
  const cause = error instanceof Error && error.cause ? error.cause : error;
  const code = typeof cause === 'object' && cause && 'code' in cause ? String(cause.code) : '';
  const message = messageOf(cause);
  if (UNKNOWN_AUTHORITY.test(code))
    return `${message} (to trust a private certificate authority, name its file in NODE_EXTRA_CA_CERTS)`;
  return /wrong version number|packet length too long/.test(message)
    ? 'it does not speak TLS on that port'
    : message;
}
