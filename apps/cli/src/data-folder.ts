import { randomBytes } from 'node:crypto';
import {
  existsSync,
  linkSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { uptime } from 'node:os';
import { join } from 'node:path';
import { SetupError } from '#protocol';
import { isAlive } from '#util/proc';
import { messageOf } from '#util/text';

const OWNER_ONLY = { mode: 0o600 };

/** Where `dev` keeps its database and secrets, and leaves its address for the other commands. */
export class DataFolder {
  private readonly lockFile: string;

  constructor(readonly path: string) {
    this.lockFile = this.file('lock');
  }

  file(name: string): string {
    return join(this.path, name);
  }

  /** The embedded database does not lock itself, and two processes would ruin it. Returns the way to unlock. */
  lock(): () => void {
    try {
      mkdirSync(this.path, { recursive: true, mode: 0o700 });
      if (!existsSync(this.file('.gitignore'))) writeFileSync(this.file('.gitignore'), '*\n');
    } catch (error) {
      throw new SetupError(
        `Cannot use the data folder ${this.path}: ${messageOf(error)}. Check GODMODE_DATA.`,
      );
    }
    const holder = this.tryLock() ? undefined : this.takeOver();
    if (holder !== undefined) {
      throw new SetupError(
        `Another God Mode (process ${holder}) is using the data folder ${this.path}. ` +
          'Stop it, or set GODMODE_DATA to another folder.',
      );
    }
    rmSync(this.file('url'), { force: true });
    return () => {
      rmSync(this.file('url'), { force: true });
      rmSync(this.lockFile, { force: true });
    };
  }

  /** The secret of this name, made the first time that it is asked for. */
  secret(name: 'admin-key' | 'secret'): string {
    const file = this.file(name);
    if (!existsSync(file)) {
      // Renamed into place, so that a crash cannot leave half a secret.
      writeFileSync(`${file}.new`, randomBytes(32).toString('hex'), { ...OWNER_ONLY, flush: true });
      renameSync(`${file}.new`, file);
    }
    return readFileSync(file, 'utf8').trim();
  }

  publish(url: string): void {
    writeFileSync(this.file('url'), url);
  }

  /** The `dev` that runs on this folder now, if any does. It has no key here if it was given one. */
  runningDev(): { url: string; key?: string } | undefined {
    const url = this.read('url');
    return url && this.holder() ? { url, key: this.read('admin-key') } : undefined;
  }

  private read(name: string): string | undefined {
    return existsSync(this.file(name)) ? readFileSync(this.file(name), 'utf8').trim() : undefined;
  }

  // A link appears whole or not at all, so nobody can find the lock without its process id.
  private tryLock(): boolean {
    const draft = `${this.lockFile}.${process.pid}`;
    writeFileSync(draft, String(process.pid));
    try {
      linkSync(draft, this.lockFile);
      return true;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'EEXIST') return false;
      throw error;
    } finally {
      rmSync(draft);
    }
  }

  /** Takes a lock whose holder has died. Otherwise gives the holder. */
  private takeOver(): number | undefined {
    const holder = this.holder();
    if (holder) return holder;
    rmSync(this.lockFile, { force: true });
    return this.tryLock() ? undefined : this.takeOver();
  }

  private holder(): number | undefined {
    const pid = Number(this.read('lock'));
    // After a reboot, or in a new container, the same id belongs to another process.
    const bootedAt = Date.now() - uptime() * 1000;
    const lockedAt = statSync(this.lockFile, { throwIfNoEntry: false })?.mtimeMs ?? 0;
    return pid > 0 && pid !== process.pid && lockedAt > bootedAt && isAlive(pid) ? pid : undefined;
  }
}
