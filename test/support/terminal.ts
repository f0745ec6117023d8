import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { until } from './process.mjs';
import { programs } from './programs.mjs';

const run = promisify(execFile);

/** A `godmode` command in a tmux of its own, which stops with the stack. */
export class Terminal {
  private constructor(private socket) {}

  static async open(stack, args, { env, columns = 100, rows = 30 } = {}) {
    const terminal = new Terminal(join(stack.folder, `tmux-${randomUUID().slice(0, 8)}`));
    const settings = stack.write({ 'tmux.conf': 'set -g remain-on-exit on\nset -g history-limit 10000\n' });
    // In the foreground, so that it is the stack's child. Its pane gets its variables.
    stack.start(programs.tmux, ['-u', '-D', '-S', terminal.socket, '-f', join(settings, 'tmux.conf')], {
      // Node would take a terminal under CI for one with no colours.
      env: { CI: undefined, NO_COLOR: undefined, FORCE_COLOR: undefined, LC_ALL: 'C.UTF-8', ...env },
      stopWith: 'SIGTERM',
    });
    await until(() => terminal.tmux('-N', 'show-options', '-g', 'history-limit'));
    const command = [process.execPath, ...stack.godmodeArgs, ...args];
    // A shell notes the exit code, since tmux 3.3 misses the end of a process while it updates the list of logins.
    const noted = ['sh', '-c', '"$@"; echo $? > "$0"', terminal.exitFile, ...command];
    await terminal.tmux('new-session', '-d', '-c', stack.folder, '-x', columns, '-y', rows, ...noted);
    return terminal;
  }

  private get exitFile() {
    return `${this.socket}.exit`;
  }

  async tmux(...args) {
    return (await run(programs.tmux, ['-u', '-S', this.socket, ...args.map(String)])).stdout;
  }

  type(text) {
    return this.tmux('send-keys', '-l', '--', text);
  }

  press(...keys) {
    return this.tmux('send-keys', ...keys);
  }

  async enter(text) {
    await this.type(text);
    await this.press('Enter');
  }

  async paste(text) {
    await this.tmux('set-buffer', '--', text);
    await this.tmux('paste-buffer', '-p');
  }

  /** The screen and all that has scrolled off it. With `colours`, with the codes that tmux draws them by. */
  async text({ colours = false } = {}) {
    return (await this.tmux('capture-pane', '-p', '-S', '-', ...(colours ? ['-e'] : []))).trimEnd();
  }

  /** Resolves with the text once it holds `wanted`, which is text or a pattern. */
  shows(wanted) {
    return until(async () => {
      const text = await this.text();
      if (wanted instanceof RegExp ? wanted.test(text) : text.includes(wanted)) return text;
      throw new Error(`The terminal does not show ${wanted}:\n${text}`);
    });
  }

  /** One of tmux's facts about the pane, such as `pane_title`. */
  async fact(name) {
    return (await this.tmux('display-message', '-p', `#{${name}}`)).trim();
  }

  async exitCode() {
    return Number(await until(() => readFileSync(this.exitFile, 'utf8')));
  }
}
