import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { z } from 'zod';
import { SetupError } from '#protocol';
import { messageOf } from '#util/text';

export const TLS_VARIABLES = {
  GODMODE_TLS_CERT: z.string().optional(),
  GODMODE_TLS_KEY: z.string().optional(),
};

export interface TlsFiles {
  cert: string;
  key: string;
}

export function tlsFilesOf(variables: z.output<z.ZodObject<typeof TLS_VARIABLES>>): TlsFiles | undefined {
  const { GODMODE_TLS_CERT: cert, GODMODE_TLS_KEY: key } = variables;
  if (!cert && !key) return undefined;
  if (!cert || !key) throw new SetupError('Set both GODMODE_TLS_CERT and GODMODE_TLS_KEY, or neither.');
  // An error about a file would print its name, and so the key.
  if ((cert + key).includes('-----BEGIN'))
    throw new SetupError('GODMODE_TLS_CERT and GODMODE_TLS_KEY take the paths of files, and not their text.');
  return { cert: resolve(cert), key: resolve(key) };
}

/** The CA files and variables that another process needs to trust the supervisor's certificate. */
export interface Trust {
  /** Texts by file name. */
  files: Record<string, string>;
  /** For when the files are in `folder`. */
  variablesAt(folder: string): Record<string, string>;
}

export type Trusts = Record<'ofNode' | 'ofAnyProgram', Trust>;

const CERTIFICATE = /-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g;

/** Only the certificates, since a file may hold a key beside them. */
function readCertificates(file: string): string[] {
  try {
    const certificates = readFileSync(file, 'utf8').match(CERTIFICATE);
    if (certificates) return certificates;
    throw new Error('it holds no certificate in PEM form');
  } catch (error) {
    throw new SetupError(`Cannot use NODE_EXTRA_CA_CERTS, ${file}: ${messageOf(error)}`);
  }
}

const pem = (certificates: string[]) => `${[...new Set(certificates)].join('\n')}\n`;

/** Undefined unless `url` is HTTPS and a private CA is set. */
export function readTrust(url: string, caFile: string | undefined): Trusts | undefined {
  if (!caFile || !/^https:/i.test(url)) return undefined;
  const own = readCertificates(caFile);
  const ofNode: Trust = {
    files: { 'ca.crt': pem(own) },
    variablesAt: (folder) => ({ NODE_EXTRA_CA_CERTS: `${folder}/ca.crt` }),
  };
  // For other programs the file replaces the public CAs, so their bundle includes those too.
  const { rootCertificates } = process.getBuiltinModule('node:tls');
  const ofAnyProgram: Trust = {
    files: { ...ofNode.files, 'bundle.crt': pem([...own, ...rootCertificates]) },
    variablesAt: (folder) => ({
      ...ofNode.variablesAt(folder),
      SSL_CERT_FILE: `${folder}/bundle.crt`,
      REQUESTS_CA_BUNDLE: `${folder}/bundle.crt`,
    }),
  };
  return { ofNode, ofAnyProgram };
}
