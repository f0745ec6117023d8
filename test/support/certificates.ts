import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { programs } from './programs.mjs';

const NEW_KEY = ['-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-256', '-nodes'];

/** A private certificate authority. `cert` is the path of its own certificate. */
export class Authority {
  cert;
  private key;
  private made = 0;

  constructor(private folder) {
    mkdirSync(folder, { recursive: true });
    Object.assign(this, this.make(['-subj', '/CN=Test authority', '-addext', 'keyUsage=keyCertSign']));
  }

  /** Gives the paths of a server's certificate and of its key. */
  issue(names = 'IP:127.0.0.1') {
    return this.make([
      ...['-subj', '/CN=Test server', '-CA', this.cert, '-CAkey', this.key],
      ...['-addext', `subjectAltName=${names}`, '-addext', 'basicConstraints=CA:FALSE'],
    ]);
  }

  private make(options) {
    const stem = join(this.folder, String(this.made++));
    const files = { cert: `${stem}.crt`, key: `${stem}.key` };
    const output = ['-days', '2', '-out', files.cert, '-keyout', files.key];
    execFileSync(programs.openssl, ['req', '-x509', ...NEW_KEY, ...options, ...output], { stdio: 'pipe' });
    return files;
  }
}
