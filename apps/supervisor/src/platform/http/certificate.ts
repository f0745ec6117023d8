import { readFileSync, unwatchFile, watchFile } from 'node:fs';
import { createSecureContext, type SecureContextOptions, Server } from 'node:tls';
import { SetupError } from '#protocol';
import type { TlsFiles } from '#settings';
import { log } from '#telemetry';
import { messageOf } from '#util/text';

const POLL_MS = 1000;

export function readCertificate(files: TlsFiles): SecureContextOptions {
  try {
    const pair = { cert: readFileSync(files.cert), key: readFileSync(files.key) };
    if (pair.cert.length === 0 || pair.key.length === 0) throw new Error('a file is empty');
    createSecureContext(pair);
    return pair;
  } catch (error) {
    throw new SetupError(
      `Cannot use GODMODE_TLS_CERT and GODMODE_TLS_KEY: ${messageOf(error)}. They must name PEM files of a certificate and of its key, with no passphrase.`,
    );
  }
}

/** Loads a renewed certificate. It polls, since Kubernetes and certbot renew by repointing a symlink. */
export function reloadOnRenewal(server: object, files: TlsFiles): void {
  if (!(server instanceof Server)) return;
  const renew = () => {
    try {
      server.setSecureContext(readCertificate(files));
      log.info('A new TLS certificate is in use');
    } catch (error) {
      log.warn(`The earlier TLS certificate stays in use. ${messageOf(error)}`);
    }
  };
  for (const file of [files.cert, files.key]) {
    watchFile(file, { interval: POLL_MS, persistent: false }, renew);
    server.once('close', () => unwatchFile(file, renew));
  }
}
